import { present } from '@shared/kit/collections';
import { addDays, type IsoDate } from '@shared/japanese/calendar';
import { importPaymentFiles } from '../modules/imports/payment-files/import-payment-files';
import { barcodeOf } from '../modules/billing/slips/barcode';
import type { Stage } from './stage';

export const DEMO_AGENT = {
  agent_name: 'みほん収納サービス',
  issuer_code: '900000',
  client_code: '10001',
  valid_days: 90,
  states_tax: true,
};

const CHAINS = ['みほんマート', 'ためしストア', 'れいじショップ'];
const CONFIRMED_AFTER_DAYS = 7;
const HEADING =
  '種別,収納日,収納時刻,バーコード情報,金額,コンビニ本部コード,コンビニ名,コンビニ店舗コード,振込日,データ作成日';

export interface TillVisit {
  /** The invoice's. */
  number: number;
  paid_on: IsoDate;
  amount: number;
  /** Withdrawn at the till, or made with a slip of the operator's earlier agent. */
  mishap?: 'cancelled' | 'foreign';
}

/** The agent's file for today, with every notice so far. */
export async function importNotices(stage: Stage, visits: readonly TillVisit[]): Promise<void> {
  const lines = visits.flatMap(({ number, paid_on, amount, mishap }) => {
    const codes = mishap === 'foreign' ? { ...DEMO_AGENT, client_code: '09876' } : DEMO_AGENT;
    const barcode = barcodeOf(codes, {
      target: { kind: 'invoice', number },
      reissues: 0,
      valid_until: null,
      needs_stamp: false,
      amount,
    });
    const chain = number % CHAINS.length;
    const time = `${10 + (number % 11)}${10 + (number % 49)}`;
    const line = (kind: string, remit_on = '0'): string =>
      [
        kind,
        paid_on,
        time,
        barcode,
        amount,
        chain + 1,
        present(CHAINS[chain]),
        1_000 + (number % 90),
        remit_on,
        stage.date,
      ].join();
    if (mishap === 'cancelled') return [line('01'), line('03')];
    return addDays(paid_on, CONFIRMED_AFTER_DAYS) > stage.date
      ? [line('01')]
      : [line('01'), line('02', addDays(paid_on, 14))];
  });
  if (lines.length === 0) return;
  const bytes = Buffer.from([HEADING, ...lines].join('\r\n'));
  await stage.call(
    importPaymentFiles,
    { files: [{ name: `収納データ_${stage.date}.csv`, bytes }] },
    stage.clerk,
  );
}
