import type { FieldValues } from 'react-hook-form';

/** The values without the fields named, and without any object that this leaves empty. */
export function omitFields(values: FieldValues, names: ReadonlySet<string>, prefix = ''): FieldValues {
  return Object.fromEntries(
    Object.entries(values).flatMap(([key, value]: [string, unknown]) => {
      const name = prefix + key;
      if (names.has(name)) return [];
      if (typeof value !== 'object' || value === null || Array.isArray(value)) return [[key, value]];
      const kept = omitFields(value, names, `${name}.`);
      return Object.keys(kept).length === 0 ? [] : [[key, kept]];
    }),
  );
}
