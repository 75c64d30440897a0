import type { Effect } from '../api/stays/changes';

/** Every month that a preview shows. */
export function monthsOf({ months, next_month }: Pick<Effect, 'months' | 'next_month'>): Effect['months'] {
  return next_month ? [...months, next_month] : months;
}
