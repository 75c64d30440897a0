import { sql, type RawBuilder, type SqlBool } from 'kysely';
import { SearchSign } from '@shared/enums/search';
import { parsePhone } from '@shared/japanese/numbers';
import { parseCode, searchKey, toHalfWidth } from '@shared/japanese/text';
import type { FieldTest } from './conditions';
import { nameContains } from './person-keys';

/** The forms in which a typed code may be stored: as typed, and in capitals. */
export function codesLike(text: string): string[] {
  const code = parseCode(text);
  return code.ok ? [code.value, code.value.toUpperCase()] : [];
}

/** For a row of `people`: whether the text is its code, or that of a record merged into it. */
export function hasCode(text: string): RawBuilder<SqlBool> {
  const codes = codesLike(text);
  return sql`(people.code = any(${codes})
    or people.id = any(array(select person_id from merges where from_code = any(${codes}))))`;
}

/** For a row of `people`: whether the text is part of its name or reading, or its code or a telephone number. */
export function personMatches(text: string): RawBuilder<SqlBool> {
  const phone = parsePhone(text);
  const byPhone = phone.ok
    ? sql`people.phone = ${phone.value} or people.mobile = ${phone.value}`
    : sql`false`;
  // As pasted from a letter. Alone it is searched for as it is.
  const name = text.replace(/(?<=\S)\s*様$/, '');
  return sql`(${nameContains(name)} or ${hasCode(text)} or ${byPhone})`;
}

/** As `personMatches`, or by the last four digits of a telephone number. For finding a caller. */
export function callerMatches(text: string): RawBuilder<SqlBool> {
  const digits = toHalfWidth(text).trim();
  if (!/^\d{4}$/.test(digits)) return personMatches(text);
  return sql`(${personMatches(text)} or people.phone is not null and right(people.phone, 4) = ${digits}
    or people.mobile is not null and right(people.mobile, 4) = ${digits})`;
}

/** For the advanced search: the name or the reading of a row of `people`. */
export const nameTest: FieldTest = (sign, value) =>
  sign === SearchSign.contains
    ? nameContains(value)
    : sql`${searchKey(value)} in (people.name_key, people.kana_key)`;
