import type { Adjustment, DaySpan } from '@shared/api/billing/invoice-parts';
import type { ChargeLine } from '@shared/api/masters/tariffs';
import { groupBy, present, sum } from '@shared/kit/collections';
import { PriceType } from '@shared/enums/billing';
import { countDays, covers, datesOf, type IsoDate, type Month } from '@shared/japanese/calendar';
import type { Facts } from './compute-charges';

type Item = Pick<ChargeLine, 'menu_id' | 'menu_name' | 'price_type' | 'tax_rate' | 'reduced_rate'>;

/** A charge line, or an earlier adjustment. */
export type Billed = Item &
  Pick<ChargeLine, 'from_on' | 'to_on' | 'amount'> & { adjustment?: Adjustment | null };

export type Difference = Item & Pick<ChargeLine, 'from_on' | 'to_on' | 'amount'> & { spans: DaySpan[] };

function spansOf({ adjustment, from_on, to_on, amount }: Billed): Omit<DaySpan, 'billed'>[] {
  return adjustment?.spans ?? [{ from_on, to_on, per_day: amount / countDays(from_on, to_on) }];
}

/**
 * What a contract's month comes to now, less all that was billed for it, per menu and rate.
 * Each difference names the days behind it, and given the facts, why they are now free.
 * One that nets to zero is left out.
 */
export function netDifferences(
  month: Month,
  billed: readonly Billed[],
  current: readonly ChargeLine[],
  facts?: Facts,
): Difference[] {
  const signed = [
    ...current.map((line) => ({ line, sign: 1 })),
    ...billed.map((line) => ({ line, sign: -1 })),
  ];
  const groups = groupBy(signed, ({ line }) => `${line.menu_id} ${line.tax_rate}`);

  return Array.from(groups.values()).flatMap((group) => {
    const amount = sum(group, ({ line, sign }) => sign * line.amount);
    if (amount === 0) return [];

    const { menu_id, menu_name, price_type, tax_rate, reduced_rate } = group[0].line;
    const spans = daySpans(
      month,
      group.flatMap(({ line, sign }) =>
        spansOf(line).map((span) => ({
          ...span,
          billed: sign < 0 ? span.per_day : 0,
          per_day: sign * span.per_day,
        })),
      ),
      price_type === PriceType.daily ? facts : undefined,
    );
    const [from_on, to_on] = [present(spans[0]).from_on, present(spans.at(-1)).to_on];
    return { menu_id, menu_name, price_type, tax_rate, reduced_rate, from_on, to_on, amount, spans };
  });
}

function whyFree(date: IsoDate, { details, exclusions }: Facts): DaySpan['cause'] {
  if (!details.some((detail) => covers(detail, date))) return 'out_of_stay';
  return exclusions.find((exclusion) => covers(exclusion, date))?.reason;
}

/** Adds overlapping spans day by day, and joins the days that come out alike. */
function daySpans(month: Month, parts: readonly DaySpan[], facts: Facts | undefined): DaySpan[] {
  const spans: DaySpan[] = [];
  let open: DaySpan | undefined;
  for (const date of datesOf(month)) {
    const ofDay = parts.filter(({ from_on, to_on }) => from_on <= date && date <= to_on);
    const billed = sum(ofDay, (part) => part.billed);
    const per_day = sum(ofDay, (part) => part.per_day);
    const cause = facts && whyFree(date, facts);
    if (per_day === 0) open = undefined;
    else if (open?.per_day === per_day && open.billed === billed && open.cause === cause) open.to_on = date;
    else spans.push((open = { from_on: date, to_on: date, billed, per_day, cause }));
  }
  return spans;
}
