import * as api from '@shared/api/office/disclosure';
import { legalPath } from '@shared/screens/legal-paths';
import type { Context } from '@server/core/context';
import { differences, findToChange, saveChanges } from '@server/core/records';
import { implement } from '@server/core/use-case';
import type { Row } from '@server/db/schema';
import { profileInUse } from './billing-terms';
import { siteUrl } from './served-site';

const UNSTATED: api.Disclosure = {
  representative: null,
  contact_email: null,
  phone_hours: null,
  refund_policy: null,
  privacy_policy: null,
};

export async function loadDisclosure({
  db,
  companyId,
}: Pick<Context, 'db' | 'companyId'>): Promise<api.Disclosure> {
  const stored = await db
    .selectFrom('disclosures')
    .selectAll()
    .where('company_id', '=', companyId)
    .executeTakeFirst();
  return stored ?? UNSTATED;
}

/** What 特定商取引法に基づく表記 needs and only the company can tell. */
export function gapsIn(profile: Row<'company_masters'>, disclosure: api.Disclosure): string[] {
  const needed = {
    住所: profile.address,
    電話番号: profile.phone,
    '代表者・責任者': disclosure.representative,
    電話の受付時間: disclosure.phone_hours,
    メールアドレス: disclosure.contact_email,
  };
  return Object.entries(needed).flatMap(([name, value]) => (value === null ? name : []));
}

export const getDisclosure = implement(api.getDisclosure, async (ctx) => {
  const [profile, disclosure] = [await profileInUse(ctx), await loadDisclosure(ctx)];
  const site = (await siteUrl(ctx)) ?? '';
  return {
    data: {
      ...disclosure,
      version: profile.version,
      gaps: gapsIn(profile, disclosure),
      commerce_url: site + legalPath('commerce', ctx.companyId),
      privacy_url: site + legalPath('privacy', ctx.companyId),
    },
  };
});

export const saveDisclosure = implement(api.saveDisclosure, async (ctx, { version, ...values }) => {
  const { id } = await findToChange(ctx, 'company_masters', (await profileInUse(ctx)).id, version);
  ctx.audit({ subject: { table: 'company_masters', id }, ...differences(await loadDisclosure(ctx), values) });
  await ctx.db
    .insertInto('disclosures')
    .values({ ...values, company_id: ctx.companyId })
    .onConflict((stored) => stored.column('company_id').doUpdateSet(values))
    .execute();
  await saveChanges(ctx, 'company_masters', id, {});
  return { message: '公開ページを更新しました。' };
});
