import { sql } from 'kysely';
import * as api from '@shared/api/receipts';
import { groupBy, present, sum } from '@shared/collections';
import { formatInvoiceNumber } from '@shared/japanese/format';
import { pdfOf } from '../../adapters/pdf/pdf-of';
import { isHeadOffice } from '../../core/actor';
import type { Context } from '../../core/context';
import { find } from '../../core/records';
import { conflict } from '../../core/refusal';
import { implement } from '../../core/use-case';
import { insertMany } from '../../db/bulk';
import type { Row } from '../../db/schema';
import { loadAddressees } from '../closing/addressees';
import { loadLines } from '../closing/invoice-lines';
import { loadAccount, paymentsTo, tenureFor, tenureOf, type Account, type Paid } from './account';
import { drawReceipt } from './documents/draw-receipt';
import { needsStamp, taxesOn } from './receipt';

const receiptNo = (invoiceNumber: number, issueNo: number): string =>
  `${formatInvoiceNumber(invoiceNumber)}-${issueNo}`;

type Issued = Row<'receipts'> & { receipt_no: string };

/** Oldest first, with those of the invoices that this one replaced, since their payments came with them. */
export async function issuedReceipts({ db }: Context, invoiceId: number): Promise<Issued[]> {
  const { rows } = await sql<Row<'receipts'> & { number: number }>`
    with recursive chain as (
      select id, number, replaces_id, payer_id from invoices where id = ${invoiceId}
      union all
      select old.id, old.number, old.replaces_id, old.payer_id
      from invoices old join chain on old.id = chain.replaces_id and old.payer_id = chain.payer_id)
    select receipts.*, number from receipts join chain on chain.id = invoice_id order by receipts.id`.execute(
    db,
  );
  return rows.map((row) => ({ ...row, receipt_no: receiptNo(row.number, row.issue_no) }));
}

/** Whom a paper for a tenure's money is made out to, where no invoice of that tenure says. */
export async function payerName({ db }: Context, { book, former }: Account, tenure: number): Promise<string> {
  return former[tenure]?.name ?? present((await loadAddressees(db, [book.payerId]))[0]).recipient_name;
}

interface Receivable {
  tenure: number;
  name: string;
  amount: number;
  paid: Paid[];
}

/** One for each contractor who paid towards the invoice, so that nobody gets a receipt for another's money. */
async function receiptsFor(ctx: Context, invoice: Row<'invoices'>, account: Account): Promise<Receivable[]> {
  const entry = present(account.book.entryOfInvoice(invoice.id));
  const receipts = [];
  for (const [tenure, paid] of groupBy(paymentsTo(account.book, entry), ({ payment }) =>
    tenureOf(account, payment),
  )) {
    const name =
      tenure === tenureOf(account, entry) ? invoice.recipient_name : await payerName(ctx, account, tenure);
    receipts.push({ tenure, name, paid, amount: sum(paid, ({ amount }) => amount) });
  }
  return receipts;
}

export const listReceipts = implement(
  api.listReceipts,
  async (ctx, { id }) => {
    const invoice = await find(ctx, 'invoices', id);
    const issued = await issuedReceipts(ctx, id);
    const receipts = await receiptsFor(ctx, invoice, await loadAccount(ctx, invoice.payer_id));
    return {
      data: {
        available: receipts.map((receipt) => ({
          ...receipt,
          reissue: issued.some(({ tenure }) => tenure === receipt.tenure),
          needs_stamp: needsStamp(receipt.paid, invoice),
        })),
        issued: issued.map((receipt) => ({ ...receipt, issued_at: receipt.issued_at.toISOString() })),
      },
    };
  },
  { transaction: 'snapshot' },
);

export const issueReceipt = implement(
  api.issueReceipt,
  async (ctx, { id, tenure: asked }) => {
    const invoice = await find(ctx, 'invoices', id);
    const account = await loadAccount(ctx, invoice.payer_id);
    const tenure = tenureFor(ctx, account, asked);
    const receipt = (await receiptsFor(ctx, invoice, account)).find((each) => each.tenure === tenure);
    if (!receipt) throw conflict('ご入金を確認できていないため、領収書は発行できません。');

    const { name, amount, paid } = receipt;
    const issued = await issuedReceipts(ctx, id);
    const row = {
      company_id: ctx.companyId,
      invoice_id: id,
      issue_no: issued.length + 1,
      tenure,
      recipient_name: name,
      amount,
      taxes: taxesOn(amount, invoice),
      issued_at: ctx.now,
      issued_by: ctx.actor.name,
    };
    await insertMany(ctx.db, 'receipts', [row]);

    const receipt_no = receiptNo(invoice.number, row.issue_no);
    const lines = (await loadLines(ctx.db, [id]))(id);
    const contract =
      invoice.contract_no === null ? null : await find(ctx, 'contracts', present(lines[0]).contract_id);
    ctx.audit({
      subject: { table: 'invoices', id },
      personId: contract?.user_id,
      after: { receipt_no, amount },
    });
    const document = {
      ...row,
      receipt_no,
      issued_on: ctx.today,
      replaces: issued.findLast((earlier) => earlier.tenure === tenure)?.receipt_no ?? null,
      invoice,
      lines,
      paid,
      electronic: !isHeadOffice(ctx.actor),
    };
    const title = `領収書_${invoice.month}_${receipt_no}`;
    return { filename: `${title}.pdf`, body: pdfOf([document], drawReceipt, title, ctx.now) };
  },
  // A file cannot be kept for an Idempotency-Key.
  { books: true, showsSecret: true },
);
