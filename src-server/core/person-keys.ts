import { sql, type RawBuilder, type SqlBool } from 'kysely';
import { searchKey } from '@shared/japanese/text';

/** Whatever writes a person's name or reading writes these beside it. */
export function personKeys({ name, kana }: { name: string; kana: string | null }): {
  name_key: string;
  kana_key: string;
} {
  return { name_key: searchKey(name), kana_key: searchKey(kana ?? '') };
}

/** Whether the name or the reading of a row of `people` contains the text, however either was typed. */
export function nameContains(text: string, people = 'people'): RawBuilder<SqlBool> {
  const key = searchKey(text);
  if (key === '') return sql`false`;
  return sql`${sql.table(people)}.search @@ ${`'${key.replace(/['\\]/g, '$&$&')}':*`}::tsquery`;
}
