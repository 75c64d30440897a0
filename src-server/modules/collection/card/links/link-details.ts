// A bill says that someone is in hospital, so a link shows whose it is only to a visitor who knows their birthday.
import * as api from '@shared/api/collection/pay-links';
import type { IsoDate } from '@shared/japanese/calendar';
import { formatInvoiceNumber } from '@shared/japanese/format';
import type { Context } from '@server/core/context';
import { conflict, invalid, Refusal, tooManyAttempts } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { isAmong, isAnyOf } from '@server/db/bulk';
import {
  isItemised,
  type InvoiceDocument,
} from '@server/modules/billing/invoices/documents/invoice-document';
import { adviceFor } from '@server/modules/billing/invoices/documents/invoice-payment';
import { invoicesPdf } from '@server/modules/billing/invoices/documents/invoices-pdf';
import { loadInvoiceDocuments } from '@server/modules/billing/invoices/documents/load-documents';
import { isOfFormerContractor, loadAccount } from '@server/modules/billing/receipts/account';
import { auditUsers } from '@server/modules/billing/receipts/audit-users';
import { judgeGuess } from '@server/modules/office/access/judge-guess';
import { throttle } from '@server/modules/office/access/throttle';
import { familyPath } from '@shared/screens/family-screens';
import { debtsOf, followLink, type Link } from './linked-bill';

const countsGuesses = { transaction: 'none' } as const;

async function requireBirthday(
  ctx: Context,
  link: Link,
  contractIds: number[],
  birthday: IsoDate,
): Promise<void> {
  const user = ctx.db
    .selectFrom('contracts')
    .innerJoin('people', 'people.id', 'user_id')
    .select('people.id')
    .where(isAmong('contracts.id', contractIds))
    .where('birthday', '=', birthday);
  const found = await judgeGuess(ctx, [throttle(ctx, 'birthdaysByLink', link.name)], () =>
    user.executeTakeFirst(),
  ).catch((error: unknown) => {
    throw error instanceof Refusal
      ? tooManyAttempts('生年月日の入力が上限に達しました。内訳は、マイページかお電話でお確かめください。')
      : error;
  });
  if (!found) throw invalid('birthday', 'ご登録の生年月日と一致しません');
}

async function unlock(ctx: Context, link: Link, birthday: IsoDate): Promise<InvoiceDocument[]> {
  const debts = await debtsOf(ctx, link);
  const ids = debts.flatMap(({ invoice_id, is_void }) => (is_void ? [] : (invoice_id ?? [])));
  const invoices = await ctx.db
    .selectFrom('invoices')
    .selectAll()
    .where(isAnyOf('id', ids))
    .orderBy('number')
    .execute();
  if (invoices.length === 0) throw conflict('このリンクでご覧いただける内訳はありません。');
  const documents = await loadInvoiceDocuments(ctx, invoices);
  const contractIds = documents.flatMap(({ lines }) => lines.map(({ contract_id }) => contract_id));
  await requireBirthday(ctx, link, contractIds, birthday);
  for (const { id, lines } of documents) await auditUsers(ctx, lines, { subject: { table: 'invoices', id } });
  return documents;
}

/** The invoice that may be had as a PDF. A link to an earlier contractor's may have been mailed to the present one. */
async function paperOf(
  ctx: Context,
  link: Link,
  [invoice]: InvoiceDocument[],
): Promise<InvoiceDocument | null> {
  if (link.kind !== 'invoice' || !invoice) return null;
  return isOfFormerContractor(await loadAccount(ctx, link.payer_id), invoice.id) ? null : invoice;
}

export const getLinkDetails = implement(
  api.getLinkDetails,
  async (visit, { token, birthday }) => {
    const [ctx, link] = await followLink(visit, token);
    const documents = await unlock(ctx, link, birthday);
    const invoices = documents.map((invoice) => ({
      ...invoice,
      settlement: invoice.settles_id !== null,
      itemised: isItemised(invoice),
    }));
    const paper = await paperOf(ctx, link, documents);
    const advice = paper && adviceFor(paper).filter(Boolean);
    return { data: { invoices, advice } };
  },
  countsGuesses,
);

export const getLinkPdf = implement(
  api.getLinkPdf,
  async (visit, { token, birthday }) => {
    const [ctx, link] = await followLink(visit, token);
    const invoice = await paperOf(ctx, link, await unlock(ctx, link, birthday));
    if (!invoice) throw conflict('このリンクでは、請求書を保存できません。');
    // With a fresh link on it, this one's holder could go on for ever.
    const same = {
      url: `${invoice.card_site ?? ''}${familyPath('pay.link', { token })}`,
      expires_on: link.expires_on,
    };
    const title = `請求書_${invoice.month}_${formatInvoiceNumber(invoice.number)}`;
    return {
      filename: `${title}.pdf`,
      body: invoicesPdf([{ ...invoice, link: invoice.link && same }], title, ctx.now),
    };
  },
  countsGuesses,
);
