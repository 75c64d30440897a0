import { indexBy } from '@shared/kit/collections';
import { PaymentType } from '@shared/enums/billing';
import { addDays, type IsoDate } from '@shared/japanese/calendar';
import type { Row } from '../../db/schema';
import { recordPayment } from '../../modules/billing/ledger/record-payment';
import { saveStoreSettings } from '../../modules/collection/store/store-settings';
import type { Stay } from '../cast/types';
import { importRows } from '../import-rows';
import type { Script, Stage } from '../stage';
import { DEMO_AGENT, importNotices } from '../store-notices';
import { savesCard } from './cards';

const FACILITIES_PAY_ON = 25;

type Invoice = Pick<
  Row<'invoices'>,
  'id' | 'number' | 'month' | 'payer_id' | 'contract_no' | 'payment_type' | 'issued_on' | 'due_on' | 'total'
>;

/** Families' money arrives in files, and the transfers of facilities and named payers are entered by hand. */
export const payments: Script = (stage) => {
  const { on } = stage;
  return [
    { on: on(-5, 28), play: () => stage.call(saveStoreSettings, DEMO_AGENT) },
    ...[on(-2, 5), on(-1, 5), stage.today].map((date) => ({ on: date, play: () => importPayments(stage) })),
    ...[-3, -2, -1].map((month) => ({
      on: on(month, FACILITIES_PAY_ON),
      play: () => recordTransfers(stage),
    })),
  ];
};

function invoicesOf({ db, companyId }: Stage): Promise<Invoice[]> {
  return db
    .selectFrom('invoices')
    .select([
      'id',
      'number',
      'month',
      'payer_id',
      'contract_no',
      'payment_type',
      'issued_on',
      'due_on',
      'total',
    ])
    .where('company_id', '=', companyId)
    .where('total', '>', 0)
    .orderBy('number')
    .execute();
}

async function recordTransfers(stage: Stage): Promise<void> {
  for (const { id, payer_id, contract_no, payment_type, due_on, total } of await invoicesOf(stage)) {
    if (contract_no !== null || payment_type === PaymentType.debit || due_on < stage.date) continue;
    const payment = {
      payer_id,
      invoice_id: id,
      paid_on: stage.date,
      amount: total,
      method: PaymentType.transfer,
    };
    await stage.call(recordPayment, payment, stage.clerk);
  }
}

/** Each file holds every payment so far. The importer takes only the new ones. */
async function importPayments(stage: Stage): Promise<void> {
  const stays = indexBy<Stay, string | null>(stage.stays, (stay) => stage.numberOf(stay));
  const made = (await invoicesOf(stage)).flatMap((invoice) => {
    const stay = stays.get(invoice.contract_no);
    if (!stay || savesCard(stage, stay)) return [];
    return paymentsFor(stage, stay, invoice)
      .filter(([paid_on]) => paid_on <= stage.date)
      .map(([paid_on, amount]) => ({ ...invoice, paid_on, amount, method: stay.payment_type }));
  });
  // A till takes a slip's whole amount or nothing.
  const atTill = made.filter(({ method, amount, total }) => method === PaymentType.store && amount === total);
  const others = made.filter((payment) => !atTill.includes(payment));
  await importRows(stage, {
    入金: others.map(({ number, contract_no, paid_on, amount, method }) => ({
      入金番号: `N${String(number).padStart(6, '0')}`,
      契約番号: contract_no,
      入金日: paid_on,
      入金額: amount,
      入金方法: PaymentType.labelOf(method),
    })),
  });

  const paid_on = addDays(stage.date, -1);
  const mishaps = [
    { number: 3, paid_on, amount: 6_050, mishap: 'cancelled' },
    { number: 4, paid_on, amount: 9_350, mishap: 'foreign' },
  ] as const;
  await importNotices(stage, stage.date === stage.today ? [...atTill, ...mishaps] : atTill);
}

function paymentsFor({ on }: Stage, stay: Stay, invoice: Invoice): [IsoDate, number][] {
  const { total, issued_on, due_on, number } = invoice;
  const soon = addDays(issued_on, 3 + (number % 19));
  // The bank collects these.
  if (stay.payment_type === PaymentType.debit) return [];

  switch (stay.habit) {
    case 'prompt':
      return [[soon, total]];
    case 'slow':
      return [[addDays(due_on, 8 + (number % 30)), total]];
    case 'over':
      return [[soon, Math.ceil((total + 1) / 1_000) * 1_000]];
    case 'never':
      return [];
    case 'part': {
      // Behind only with the latest invoice. What was brought forward is paid with the first.
      const brought = issued_on < on(-2, 1) ? (stay.opening ?? 0) : 0;
      return [
        [soon, issued_on < on(-1, 1) ? total + brought : Math.min(total, Math.ceil(total / 2_000) * 1_000)],
      ];
    }
  }
}
