// The advanced search: rows of field, operator and value, all of which must hold.
import * as z from 'zod';
import { only, type Choices } from '../../enums/define';
import { SearchSign } from '../../enums/search';
import { parseDate } from '../../japanese/dates';
import { choice, optional, text } from './fields';

export interface Condition<Item extends number = number> {
  item: Item;
  sign: SearchSign;
  value: string;
}

export const MAX_CONDITIONS = 10;

const TEXT_SIGNS = only(SearchSign, SearchSign.contains, SearchSign.equals, SearchSign.differs);
const DATE_SIGNS = only(
  SearchSign,
  SearchSign.equals,
  SearchSign.differs,
  SearchSign.atLeast,
  SearchSign.atMost,
);

export function signsFor(item: number, dateItems: readonly number[]) {
  return dateItems.includes(item) ? DATE_SIGNS : TEXT_SIGNS;
}

export function condition<Item extends number>(items: Choices<Item>, dateItems: readonly number[]) {
  return z
    .object({ item: choice(items), sign: choice(SearchSign), value: text(100) })
    .transform((given, context): Condition<Item> => {
      if (!signsFor(given.item, dateItems).options.some(({ value }) => value === given.sign)) {
        context.addIssue({ code: 'custom', path: ['sign'], message: 'この項目には使えない条件です' });
      }
      if (!dateItems.includes(given.item)) return given;
      const date = parseDate(given.value);
      if (!date.ok) context.addIssue({ code: 'custom', path: ['value'], message: date.error });
      return date.ok ? { ...given, value: date.value } : given;
    });
}

/** In a query string the rows travel as JSON. */
export function conditions<Item extends number>(items: Choices<Item>, dateItems: readonly number[]) {
  return optional(z.preprocess(fromJson, z.array(condition(items, dateItems)).max(MAX_CONDITIONS)));
}

function fromJson(input: unknown): unknown {
  try {
    return typeof input === 'string' ? JSON.parse(input) : input;
  } catch {
    return input;
  }
}
