// What a family is told before and after signing. It must say what the billing rules do.
import { PaymentType, TaxBasis } from '@shared/enums/billing';
import { formatPhone } from '@shared/japanese/phone';
import { TRAITS } from '@shared/rules/payment-traits';
import { termsIn, type DatedTerms } from '@shared/rules/facility-terms';
import type { FacilityTerms } from '@shared/api/masters/tariffs';
import type { FeeNote } from '@shared/api/office/fee-notes';
import type { Month } from '@shared/japanese/calendar';
import {
  absenceInWords,
  freeDaysInWords,
  fromNowOn,
  stayExample,
  type TermsWording,
} from '@shared/wording/facility-terms';
import type { BillingTerms } from './billing-terms';

/** All that a family's papers say, for a stay that starts in a month. */
export interface Conditions {
  terms: BillingTerms;
  /** The facility's, newest first. */
  dated: readonly DatedTerms[];
  month: Month;
  /** None where the facility is billed. */
  fees: readonly FeeNote[];
}

function dailyRule(terms: FacilityTerms): string {
  const free = freeDaysInWords(terms);
  return `日額の料金は、開始日から終了日までの日数でかかります。${free ? `${free}は数えません` : '開始日と終了日も1日と数えます'}（${stayExample(terms)}）。`;
}

const monthlyRule: TermsWording = ({ prorates }) =>
  prorates
    ? '月額の料金は、その月の日数のうち料金のかかる日数で日割りします（1円未満は切り捨て）。'
    : '月額の料金は、ご利用が1日でもある月に1か月分かかり、日割りはいたしません。';

export const DAY_RULES: readonly TermsWording[] = [dailyRule, absenceInWords, monthlyRule];

export function howDaysCount({ terms: { tax_basis }, dated, month }: Conditions): string[] {
  return [
    ...DAY_RULES.flatMap((wording) => fromNowOn(dated, month, wording)),
    ...(tax_basis === TaxBasis.exclusive
      ? ['消費税は請求書ごとに計算するため、税込の単価に日数を掛けた額とは端数が異なることがあります。']
      : []),
  ];
}

const TO_FACILITY = '料金はご利用の施設へまとめて請求いたします。当社からご契約者へ請求書はお送りしません。';

export function whenToPay({ due_day }: BillingTerms['profile']): string {
  const due = due_day >= 31 ? '末日' : `${due_day}日`;
  return `毎月末で締め、翌月に請求書をお送りします。お支払期限はご利用の翌月${due}です（請求書の発行から14日に満たないときは、発行の14日後）。`;
}

/** With no payment type, it is for a form on which one is yet to be chosen. */
export function howToPay({ terms: { profile }, fees }: Conditions, type: PaymentType | null): string[] {
  if (type === PaymentType.consolidated) return [TO_FACILITY];
  const when = whenToPay(profile);
  const charged = fees
    .filter(({ payment_type }) => type === null || (payment_type ?? type) === type)
    .map(({ words }) => words);
  if (type === null) return [when, ...charged];
  return [when, TRAITS[type].words.terms(profile.bank_account ?? '請求書に記載の口座'), ...charged];
}

export function howToEnd({ terms, dated, month }: Conditions): string[] {
  const { phone } = terms.profile;
  const last = termsIn({ terms: dated }, month).last_day_free ? '終了日の前日' : '終了日';
  const us = phone === null ? '当社' : `当社（電話 ${formatPhone(phone)}）`;
  return [
    `退院・退所、ご利用の中止、プランの変更は、施設の職員か${us}へお知らせください。日額の料金は${last}の分までです。`,
  ];
}
