import { sql, type RawBuilder, type SqlBool } from 'kysely';
import type { Context } from '../../core/context';
import { codesLike, personMatches } from '../people/person-search';

/**
 * For a row of `contracts`: whether the text is its number, or finds its user or contractor.
 * A caller that has already found the people gives their ids.
 */
export function contractMatches(
  { companyId }: Context,
  text: string,
  personIds?: readonly number[],
): RawBuilder<SqlBool> {
  const people =
    personIds ?? sql`array(select id from people where company_id = ${companyId} and ${personMatches(text)})`;
  // Through an array, each branch reads its own index in one pass, which an OR across tables would not.
  const found = sql`(table found)::integer[]`;
  return sql`contracts.id in (
    with found as (select ${people}::integer[])
    select id from contracts where company_id = ${companyId} and contract_no = any(${codesLike(text)})
      or user_id = any(${found}) or contractor_user_id = any(${found}))`;
}
