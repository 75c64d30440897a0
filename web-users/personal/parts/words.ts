import type { Month, Period } from '@shared/japanese/calendar';
import { formatLongDate, formatMonth } from '@shared/japanese/format';
import { BankAccountType } from '@shared/enums/contracts';
import type { ContractHead, OneBill } from '@shared/api/families/personal';
import type { FeeNote } from '@shared/api/office/fee-notes';

/** 10月 */
export const monthName = (month: Month): string => `${Number(month.slice(5, 7))}月`;

export function periodWords({ start_on, end_on }: Period): string {
  return `${formatLongDate(start_on)}から${end_on === null ? '' : ` ${formatLongDate(end_on)}まで`}`;
}

const FACILITY_PAYS =
  'このご契約の料金は、施設へまとめて請求しています。当社へのお支払いはありません。施設からのご請求額は、施設におたずねください。';

/** Why a contract has no bills of its own. */
export const BILLED_TO = {
  yours: 'このご契約の料金は、まとめた請求書でご請求します。',
  facility: FACILITY_PAYS,
  other:
    'このご契約の料金は、別にご登録のご請求先へ請求しています。その請求書は、ここではご覧いただけません。',
};

/** Said wherever a cost is shown that the family does not pay. */
export function paidElsewhere({ main_payer, has_share }: ContractHead): string | null {
  return has_share || main_payer === 'own' || main_payer === 'yours' ? null : BILLED_TO[main_payer];
}

export function billName({ month, settlement }: { month: Month; settlement: boolean }): string {
  return `${formatMonth(month)}分${settlement ? '（退院時の精算）' : ''}`;
}

export function accountWords({
  bank_name,
  account_type,
  ending,
}: Omit<NonNullable<OneBill['account']>, 'status'>): string {
  return `${bank_name}\n${BankAccountType.labelOf(account_type)} ****${ending}`;
}

/** The fees that an invoice would have, in sentences. `method` is whatever a form holds so far. */
export function feesOn(fees: readonly FeeNote[], method: unknown, paperless: boolean): string {
  return fees
    .filter(({ payment_type }) => (payment_type === null ? !paperless : payment_type === method))
    .map(({ words }) => words)
    .join('\n');
}
