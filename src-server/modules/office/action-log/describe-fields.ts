import type { LoggedField } from '@shared/api/office/action-log';
import { unique } from '@shared/kit/collections';
import { FIELD_WORDS } from './field-words';
import type { NameOf } from './record-names';

type Values = Record<string, unknown>;

interface Reader {
  nameOf: NameOf;
  /** Told of a field that has no Japanese name. It is still shown, so that the log hides nothing. */
  onUnnamed?: (field: string) => void;
}

const ORDER = Object.keys(FIELD_WORDS);

/** `scope` is the table of the record, or the name of the list that the values are in. */
export function describeFields(
  scope: string | null,
  logged: { before: object | null; after: object | null },
  reader: Reader,
): LoggedField[] {
  const [before, after] = [{ ...logged.before }, { ...logged.after }] as [Values, Values];
  const keyOf = (field: string): string => (`${scope}.${field}` in FIELD_WORDS ? `${scope}.${field}` : field);

  return unique([...Object.keys(before), ...Object.keys(after)])
    .sort((a, b) => ORDER.indexOf(keyOf(a)) - ORDER.indexOf(keyOf(b)))
    .flatMap((field) => {
      const words = FIELD_WORDS[keyOf(field)];
      if (words === null) return [];
      if (words === undefined) reader.onUnnamed?.(`${scope}.${field}`);
      const [label, show] = words ?? ['その他の項目'];

      function inWords(value: unknown): string | null {
        if (value === null || value === undefined) return null;
        if (Array.isArray(value)) return value.map(inWords).join('\n') || null;
        if (show) return show(value, reader.nameOf);
        if (typeof value === 'string' || typeof value === 'number') return String(value);
        if (typeof value !== 'object') return value === true ? 'はい' : 'いいえ';
        return describeFields(field, { before: null, after: value }, reader)
          .map((part) => `${part.label} ${part.after ?? ''}`)
          .join('、');
      }
      const [was, is] = [inWords(before[field]), inWords(after[field])];
      if (was === null && is === null) return [];
      const changed = field in before && field in after && was !== is;
      return changed
        ? { label, before: was, after: is, changed }
        : { label, before: null, after: is ?? was, changed };
    });
}
