import { addMonths, type Month } from '@shared/japanese/calendar';
import { formatMonth } from '@shared/japanese/format';
import { conflict } from '@server/core/refusal';
import type { BillingTerms } from '@server/modules/office/company/billing-terms';

/** The first close may be any month. After it, months close in order. */
export function requireNextToClose({ closed }: BillingTerms, month: Month): void {
  if (closed === null) return;
  const next = addMonths(closed.last, 1);
  if (month < closed.first)
    throw conflict(
      `${formatMonth(month)}は、最初に締めた${formatMonth(closed.first)}より前のため締められません。`,
    );
  if (month < next) throw conflict(`${formatMonth(month)}はすでに締めています。`);
  if (month > next)
    throw conflict(`月は順番に締めます。先に${formatMonth(next)}（${next}）を締めてください。`);
}
