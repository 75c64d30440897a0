// Between store payments and the ledger.
import { sql } from 'kysely';
import { indexBy, present } from '@shared/kit/collections';
import { EntryKind, PaymentType } from '@shared/enums/billing';
import type { Context } from '@server/core/context';
import { isAnyOf, updateMany } from '@server/db/bulk';
import type { InvoiceId, PayerId } from '@server/db/known';
import type { Row } from '@server/db/schema';
import { loadBook, postAll, saveBooks } from '@server/modules/billing/ledger/book-store';
import { targetIn } from '@server/modules/billing/slips/barcode';
import { loadStoreSettings } from '@server/modules/billing/slips/slip';

type StorePayment = Row<'store_payments'>;

export interface Payee {
  payer_id: PayerId;
  invoice_id: InvoiceId | null;
}

/** Whom each slip was printed for. A void invoice's money goes to its replacement. */
export async function payeesOf(
  ctx: Context,
  barcodes: readonly string[],
): Promise<(barcode: string) => Payee | undefined> {
  const settings = await loadStoreSettings(ctx);
  const targets = new Map(barcodes.map((barcode) => [barcode, settings && targetIn(barcode, settings)]));
  const numbersOf = (kind: string): number[] =>
    [...targets.values()].flatMap((target) =>
      target?.kind === kind && target.number < 2 ** 31 ? target.number : [],
    );

  const { rows } = await sql<Payee & { number: number }>`
    with recursive chain as (
      select number, id, payer_id from invoices where company_id = ${ctx.companyId} and ${isAnyOf('number', numbersOf('invoice'))}
      union all select chain.number, next.id, next.payer_id from chain join invoices next on next.replaces_id = chain.id)
    select distinct on (number) number, id invoice_id, payer_id from chain order by number, id desc`.execute(
    ctx.db,
  );
  const payers = await ctx
    .from('payers')
    .select('id')
    .where(isAnyOf('id', numbersOf('payer')))
    .execute();
  const found = {
    invoice: indexBy(rows, ({ number }) => number),
    payer: new Map<number, Payee>(payers.map(({ id }) => [id, { payer_id: id, invoice_id: null }])),
  };
  return (barcode) => {
    const target = targets.get(barcode);
    return target ? found[target.kind].get(target.number) : undefined;
  };
}

export async function postPayments(
  ctx: Context,
  payments: readonly (readonly [StorePayment, Payee])[],
): Promise<void> {
  const paymentIds = await postAll(
    ctx,
    payments.map(([payment, { payer_id, invoice_id }]) => ({
      payer_id,
      invoice_id,
      kind: EntryKind.payment,
      amount: -payment.amount,
      entry_on: payment.paid_on,
      method: PaymentType.store,
      note: payment.chain_name,
    })),
  );
  await updateMany(
    ctx.db,
    'store_payments',
    payments.map(([{ id }, { payer_id }], index) => ({
      id,
      payer_id,
      payment_id: present(paymentIds[index]),
    })),
  );
}

export async function takePaymentBack(ctx: Context, { payer_id, payment_id }: StorePayment): Promise<void> {
  if (payer_id === null || payment_id === null) return;
  const book = await loadBook(ctx, payer_id);
  const payment = book.entry(payment_id);
  // A clerk may have reversed it already.
  if (book.standingAmount(payment) === 0) return;
  book.reverse(payment, { entry_on: ctx.today, note: 'コンビニ収納の速報取消' });
  await saveBooks(ctx, [book]);
}
