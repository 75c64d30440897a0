// What an invoice says of itself. The PDF and the screens share it, so a clerk reads what the caller holds.
import type { DaySpan, InvoiceLine } from '../api/billing/invoice-parts';
import type { PartLine, TaxTotal } from '../api/masters/tariffs';
import { PaymentType, PriceType } from '../enums/billing';
import { ExclusionReason } from '../enums/contracts';
import { addDays, countDays, datesOf, type IsoDate } from '../japanese/calendar';
import { formatInvoiceNumber, formatLongDate, formatMonth, formatYen } from '../japanese/format';
import { groupBy, sum } from '../kit/collections';
import { wholeAmountOf } from '../rules/line-amounts';

/** A line but for whose it is, as a month that is not yet billed has it. */
type BareLine = Omit<InvoiceLine, 'contract_id' | 'contract_no' | 'user_name'>;

export const REDUCED_RATE_NOTE = '※は軽減税率の対象です。';

const dayOf = (date: IsoDate): string => `${Number(date.slice(5, 7))}月${Number(date.slice(8))}日`;

/** 10月5日〜10月9日 */
export function daysOf({ from_on, to_on }: Pick<DaySpan, 'from_on' | 'to_on'>): string {
  return from_on === to_on ? dayOf(from_on) : `${dayOf(from_on)}〜${dayOf(to_on)}`;
}

export function itemOf({ menu_name, reduced_rate }: InvoiceLine): string {
  return reduced_rate ? `${menu_name} ※` : menu_name;
}

/** A monthly price is not for the day that it falls on, so it names its month. */
export function whenOf(line: InvoiceLine): string {
  if (line.part === 'fee') return '';
  return line.price_type === PriceType.monthly ? `${Number(line.month.slice(5))}月分（月額）` : daysOf(line);
}

export function dayCountOf({ price_type, days }: InvoiceLine): string {
  return price_type === PriceType.daily && days !== null ? `${days}日` : '';
}

export function rateOf({ tax_rate, untaxed }: Pick<PartLine, 'tax_rate' | 'untaxed'>): string {
  return untaxed ? '不課税' : tax_rate === 0 ? '非課税' : `${tax_rate}%`;
}

/** An invoice's totals by rate, as they are shown. 不課税 is within rate 0, and stands apart from 非課税. */
export function taxGroups(
  taxes: readonly TaxTotal[],
  lines: readonly Pick<PartLine, 'tax_rate' | 'untaxed' | 'amount'>[],
): (TaxTotal & { label: string })[] {
  return taxes.flatMap((each) =>
    each.rate > 0
      ? { ...each, label: `${each.rate}%対象` }
      : Array.from(
          groupBy(
            lines.filter(({ tax_rate }) => tax_rate === 0),
            rateOf,
          ),
          ([label, alike]) => ({ ...each, label, subtotal: sum(alike, ({ amount }) => amount) }),
        ),
  );
}

/** After a change of price or quantity, the difference alone is a figure found on no price list. */
function correctionOf({ billed, per_day }: DaySpan): string | null {
  const now = billed + per_day;
  return billed === 0 || now === 0 ? null : `${formatYen(billed)}を${formatYen(now)}に訂正`;
}

const CAUSES: Record<NonNullable<DaySpan['cause']>, string> = {
  out_of_stay: 'ご利用期間外のため、',
  [ExclusionReason.absence]: '外泊のため、',
  [ExclusionReason.otherHospital]: '他院へのご入院のため、',
  [ExclusionReason.paidByFacility]: '施設のご負担となるため、',
  [ExclusionReason.paidByCompany]: '当社の負担となるため、',
  [ExclusionReason.other]: '',
  free_day: '初日・最終日は無料のため、',
  other_payer: 'ご負担の分け方が変わったため、',
};

/** Why a line's amount is not its days × quantity × price, and whose part it is. A plain line needs no words. */
export function explainLine(line: BareLine): string[] {
  const { days, quantity, unit_price, prorated_days, portion, month, amount } = line;
  if (days === null || quantity === null || unit_price === null) return explainAdjustment(line);
  const whole = wholeAmountOf({ ...line, days, quantity, unit_price });
  return [
    prorated_days
      ? `月額 ${formatYen(unit_price * quantity)}を、${datesOf(month).length}日のうち${prorated_days}日分で日割りしています。`
      : [],
    portion ? `${formatYen(whole)}のうち、${formatYen(whole - amount)}はほかの方へご請求しています。` : [],
  ].flat();
}

/** A percentage leaves an odd yen on every other day, which would make a sentence of each. */
function joined(spans: readonly DaySpan[]): [DaySpan, ...DaySpan[]][] {
  const runs: [DaySpan, ...DaySpan[]][] = [];
  for (const span of spans) {
    const last = runs.at(-1)?.at(-1);
    const follows =
      last &&
      last.cause === span.cause &&
      addDays(last.to_on, 1) === span.from_on &&
      last.per_day * span.per_day > 0 &&
      Math.max(Math.abs(last.per_day - span.per_day), Math.abs(last.billed - span.billed)) <= 2;
    if (follows) runs.at(-1)?.push(span);
    else runs.push([span]);
  }
  return runs;
}

/** Sentences that say which month and days an adjustment is for, and why. */
function explainAdjustment({ adjustment, month, price_type }: BareLine): string[] {
  if (adjustment === null) return [];
  const { original_number, spans } = adjustment;
  return [
    original_number === null
      ? `${formatMonth(month)}のご利用分のうち、まだご請求していなかった分です。`
      : `${formatMonth(month)}のご利用分（請求書番号 ${formatInvoiceNumber(original_number)}）の訂正です。`,
    ...joined(spans).map((run) => {
      const [span] = run;
      const days = countDays(span.from_on, span.to_on);
      const each = Math.abs(span.per_day);
      const verb = span.per_day < 0 ? '差し引きます' : '追加します';
      const correction = correctionOf(span);
      const cause = span.cause === undefined ? '' : CAUSES[span.cause];
      if (run.length > 1) {
        const total = sum(
          run,
          ({ from_on, to_on, per_day }) => countDays(from_on, to_on) * Math.abs(per_day),
        );
        return `${cause}${daysOf({ ...span, to_on: run.at(-1)?.to_on ?? span.to_on })}の分、${formatYen(total)}を${verb}。`;
      }
      if (days > 1)
        return `${cause}${daysOf(span)}の${days}日分、${formatYen(each * days)}（1日あたり${correction ?? formatYen(each)}）を${verb}。`;
      const what = price_type === PriceType.monthly ? '月額料金' : `${daysOf(span)}の分`;
      return `${cause}${what}、${formatYen(each)}${correction ? `（${correction}）` : ''}を${verb}。`;
    }),
  ];
}

/** Why an invoice is not to be paid by the method that the family chose, if it is not. */
export function whyNotAsUsual(invoice: {
  payment_type: PaymentType;
  pay_by: PaymentType;
  debit_failure: string | null;
  card_failure: string | null;
}): string[] {
  const { payment_type, pay_by, debit_failure, card_failure } = invoice;
  if (card_failure !== null) return [couldNotCharge(card_failure)];
  if (pay_by === payment_type || pay_by === PaymentType.debit) return [];
  if (debit_failure !== null) return [`ご登録の口座から振替ができませんでした（${debit_failure}）。`];
  return [`今回は${PaymentType.labelOf(payment_type)}をご利用いただけません。`];
}

export const willBeCharged = (day: IsoDate): string =>
  `${formatLongDate(day)}に、ご登録のカードで決済します。お手続きはいりません。`;

export const couldNotCharge = (reason: string): string =>
  `ご登録のカードで決済できませんでした（${reason}）。`;
