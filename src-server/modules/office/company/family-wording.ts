// What a family is told before and after signing. It must say what the billing rules do.
import { PaymentType, TaxBasis } from '@shared/enums/billing';
import { formatPhone } from '@shared/japanese/phone';
import { TRAITS } from '@shared/rules/payment-traits';
import type { BillingTerms } from './billing-terms';

export function howDaysCount({ tax_basis }: BillingTerms): string[] {
  return [
    '日額の料金は、開始日から終了日までの日数でかかります。開始日と終了日も1日と数えます（1泊2日は2日分）。',
    '外泊の際は、出発日と戻られた日を除く、その間の日の日額はかかりません。',
    '月額の料金は、ご利用が1日でもある月に1か月分かかり、日割りはいたしません。',
    ...(tax_basis === TaxBasis.exclusive
      ? ['消費税は請求書ごとに計算するため、税込の単価に日数を掛けた額とは端数が異なることがあります。']
      : []),
  ];
}

const TO_FACILITY = '料金はご利用の施設へまとめて請求いたします。当社からご契約者へ請求書はお送りしません。';

/** With no payment type, it is for a form on which one is yet to be chosen. */
export function howToPay({ profile }: BillingTerms, type: PaymentType | null): string[] {
  if (type === PaymentType.consolidated) return [TO_FACILITY];
  const due = profile.due_day >= 31 ? '末日' : `${profile.due_day}日`;
  const when = `毎月末で締め、翌月に請求書をお送りします。お支払期限はご利用の翌月${due}です（請求書の発行から14日に満たないときは、発行の14日後）。`;
  if (type === null) return [when];
  return [when, TRAITS[type].words.terms(profile.bank_account ?? '請求書に記載の口座')];
}

export function howToEnd({ profile: { phone } }: BillingTerms): string[] {
  const us = phone === null ? '当社' : `当社（電話 ${formatPhone(phone)}）`;
  return [
    `退院・退所、ご利用の中止、プランの変更は、施設の職員か${us}へお知らせください。日額の料金は終了日の分までです。`,
  ];
}
