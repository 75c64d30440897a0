import * as api from '@shared/api/families/legal';
import { STANDARD_PRIVACY_POLICY } from '@shared/wording/standard-policies';
import { notFound } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { loadBillingTerms } from '@server/modules/office/company/billing-terms';
import { firstCompanyId } from '@server/modules/office/company/contact';
import { loadDisclosure } from '@server/modules/office/company/disclosure';
import { commerceSections, sellerFacts } from './commerce';

function sectionsOf(text: string): api.LegalSection[] {
  return text.split(/^(?=■)/m).map((part) => {
    const lines = part.split('\n').filter(Boolean);
    const heading = part.startsWith('■') ? lines.shift()?.slice(1).trim() : undefined;
    return { heading: heading ?? null, lines };
  });
}

export const getLegalPages = implement(api.getLegalPages, async (ctx, { company }) => {
  const { id, name } = await ctx.db
    .selectFrom('companies')
    .select(['id', 'name'])
    .where('id', '=', company ?? (await firstCompanyId(ctx.db)))
    .executeTakeFirstOrThrow(notFound);
  const reader = { ...ctx, companyId: id };
  const [terms, disclosure] = [await loadBillingTerms(reader), await loadDisclosure(reader)];
  const contact = Object.entries(sellerFacts(terms.profile, disclosure));
  return {
    data: {
      company_id: id,
      operator: name,
      commerce: await commerceSections(reader, terms, disclosure),
      privacy: [
        ...sectionsOf(disclosure.privacy_policy ?? STANDARD_PRIVACY_POLICY),
        { heading: '事業者とお問い合わせ窓口', lines: contact.map((fact) => fact.join('：')) },
      ],
    },
  };
});
