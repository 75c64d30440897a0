import { PaymentType } from '@shared/enums/billing';
import type { InvoiceId } from '../../db/known';
import type { Row } from '../../db/schema';
import { reissueInvoice } from '../../modules/billing/invoices/reissue-invoice';
import { recordRefund } from '../../modules/billing/ledger/record-refund';
import { writeOff } from '../../modules/billing/ledger/write-off';
import type { Script, Stage } from '../stage';

/** A refund, a write-off, and an invoice that came back in the post. */
export const corrections: Script = (stage) => [
  { on: stage.on(-1, 15), play: () => refund(stage) },
  { on: stage.on(-1, 24), play: () => giveUp(stage) },
  { on: stage.today, play: () => sendAgain(stage) },
];

async function openItemOf(
  stage: Stage,
  part: string,
): Promise<Row<'open_items'> & { invoice_id: InvoiceId | null }> {
  const { payer_id } = await stage.contractOf(stage.stayOf(part));
  return stage.db
    .selectFrom('open_items')
    .innerJoin('ledger_entries', 'ledger_entries.id', 'open_items.entry_id')
    .selectAll('open_items')
    .select('invoice_id')
    .where('open_items.payer_id', '=', payer_id)
    .orderBy('entry_id')
    .executeTakeFirstOrThrow();
}

async function refund(stage: Stage): Promise<void> {
  const { payer_id, remaining } = await openItemOf(stage, 'refunded');
  await stage.call(recordRefund, {
    payer_id,
    refunded_on: stage.date,
    amount: -remaining,
    method: PaymentType.transfer,
    reason: '退院日の連絡が締めの後になったため、過払い分を返金',
  });
}

async function giveUp(stage: Stage): Promise<void> {
  const { entry_id } = await openItemOf(stage, 'written off');
  await stage.call(writeOff, { id: entry_id, reason: '転居先が分からず、電話もつながらないため' });
}

async function sendAgain(stage: Stage): Promise<void> {
  const { contractor_user_id } = await stage.contractOf(stage.stayOf('moved house'));
  await stage.db
    .updateTable('people')
    .set({ postal_code: '1830023', address: '東京都府中市宮町8-20-5 メゾン桜台402' })
    .where('id', '=', contractor_user_id)
    .execute();
  const { invoice_id } = await openItemOf(stage, 'moved house');
  await stage.call(reissueInvoice, {
    id: invoice_id ?? '',
    reason: '宛先不明で返送されたため、転居先へ再発行',
  });
}
