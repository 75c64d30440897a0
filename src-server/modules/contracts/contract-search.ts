import { sql, type RawBuilder, type SqlBool } from 'kysely';
import type { Context } from '../../core/context';
import { codesLike, personMatches } from '../people/person-search';

/** For a row of `contracts`: whether the text is its number, or finds its user or contractor. */
export function contractMatches({ companyId }: Context, text: string): RawBuilder<SqlBool> {
  // A union lets each branch use its own index, which an OR across tables would not.
  return sql`contracts.id in (
    with found as (select id from people where company_id = ${companyId} and ${personMatches(text)})
    select id from contracts where company_id = ${companyId} and contract_no = any(${codesLike(text)})
    union select id from contracts where user_id in (table found)
    union select id from contracts where contractor_user_id in (table found))`;
}
