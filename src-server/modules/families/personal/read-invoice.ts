import * as api from '@shared/api/families/personal-bills';
import { present, sum, unique } from '@shared/kit/collections';
import { formatInvoiceNumber } from '@shared/japanese/format';
import type { Context } from '@server/core/context';
import { find } from '@server/core/records';
import { conflict } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import {
  isItemised,
  isVoid,
  type InvoiceDocument,
} from '@server/modules/billing/invoices/documents/invoice-document';
import { invoicesPdf } from '@server/modules/billing/invoices/documents/invoices-pdf';
import { loadInvoiceDocuments } from '@server/modules/billing/invoices/documents/load-documents';
import { profileInUse } from '@server/modules/office/company/billing-terms';
import {
  isOfFormerContractor,
  loadAccount,
  paymentsTo,
  presentTenure,
  standingOf,
  tenureOf,
  type Account,
} from '@server/modules/billing/receipts/account';
import { issuedReceipts, receiptsFor, stateOf } from '@server/modules/billing/receipts/receivable';
import { auditUsers } from '@server/modules/billing/receipts/audit-users';
import { isAmong } from '@server/db/bulk';
import { withPlan } from './with-plan';

const snapshot = { transaction: 'snapshot' } as const;

async function open(ctx: Context, id: number): Promise<[InvoiceDocument, Account]> {
  const invoice = await find(ctx, 'invoices', id);
  const document = present((await loadInvoiceDocuments(ctx, [invoice]))[0]);
  await auditUsers(ctx, document.lines, { subject: { table: 'invoices', id } });
  return [document, await loadAccount(ctx, invoice.payer_id)];
}

/** The PDF bears a name and an address, which on these invoices may be someone else's. */
function withheld(invoice: InvoiceDocument, account: Account): string | null {
  if (isVoid(invoice)) return 'この請求書は取り消しました。';
  return isOfFormerContractor(account, invoice.id)
    ? 'この請求書は、以前のご契約者あてに発行したものです。あて名を改めた請求書が必要なときは、お電話ください。'
    : null;
}

export const getOwnInvoice = implement(
  api.getOwnInvoice,
  async (ctx, { id: asked }) => {
    const [invoice, account] = await open(ctx, asked);
    const { id, total } = invoice;
    const entry = present(account.book.entryOfInvoice(id));
    const tenure = presentTenure(account);
    const { due, overdue, instalment } = standingOf(await withPlan(ctx, account), entry, ctx.today);
    const payments = paymentsTo(account.book, entry)
      .filter(({ payment }) => tenureOf(account, payment) === tenure)
      .map(({ payment, amount }) => ({
        paid_on: payment.entry_on,
        amount,
        method: payment.method ?? null,
        from_deposit: account.deposits.has(payment.id),
      }));
    const replacement = await ctx
      .from('invoices')
      .select('id')
      .where('replaces_id', '=', id)
      .executeTakeFirst();
    const { contract_id, user_name } = present(invoice.lines[0]);
    const contracts = await ctx
      .from('contracts')
      .innerJoin('people', 'people.id', 'contracts.user_id')
      .select(['contracts.id', 'people.name as user_name'])
      .where(isAmong('contracts.id', unique(invoice.lines.map((line) => line.contract_id))))
      .orderBy('contracts.id')
      .execute();
    const itemised = isItemised(invoice);
    const issued = (await issuedReceipts(ctx, id)).filter((receipt) => receipt.tenure === tenure);
    const available = await receiptsFor(ctx, invoice, account);
    return {
      data: {
        ...invoice,
        contract_id,
        user_name,
        contracts,
        itemised,
        // A contract's own may bear an earlier contractor's name.
        recipient_name: itemised ? invoice.recipient_name : null,
        settlement: invoice.settles_id !== null,
        due,
        overdue,
        instalment,
        // An invoice issued before the company had entered its account has none of its own.
        bank_account: invoice.issuer.bank_account ?? (await profileInUse(ctx)).bank_account,
        payments,
        credited: total < 0 || isVoid(invoice) ? 0 : total - due - sum(payments, ({ amount }) => amount),
        voided: isVoid(invoice),
        replacement_id: replacement?.id ?? null,
        withheld: withheld(invoice, account),
        receipt_issued: issued.length > 0,
        void_receipts: issued
          .filter((receipt) => !isVoid(invoice) && stateOf(account, receipt, issued, available) === 'void')
          .map(({ receipt_no }) => receipt_no),
      },
    };
  },
  snapshot,
);

export const getOwnInvoicePdf = implement(
  api.getOwnInvoicePdf,
  async (ctx, { id }) => {
    const [invoice, account] = await open(ctx, id);
    const reason = withheld(invoice, account);
    if (reason !== null) throw conflict(reason);
    const title = `請求書_${invoice.month}_${formatInvoiceNumber(invoice.number)}`;
    return { filename: `${title}.pdf`, body: invoicesPdf([invoice], title, ctx.now) };
  },
  snapshot,
);
