import { sql, type SqlBool } from 'kysely';
import { firstDayOf, lastDayOf, type IsoDate, type Month } from '@shared/japanese/calendar';
import type { Context } from '@server/core/context';
import { isAccepted, staysIn } from '@server/modules/stays/stay/contract-conditions';

/** The contracts whose closed months may have changed, each with the earliest date in doubt. */
export function notedContracts(companyId: number, month: Month) {
  return sql<{ id: number; from_on: IsoDate }>`
    with notes as (
      select customer_id, contract_id, min(from_on) from_on from charge_notes
      where company_id = ${companyId} and from_on < ${firstDayOf(month)}
        and exists (select from closed_months where company_id = ${companyId})
      group by 1, 2
    )
    select id, min(from_on) from_on from (
      select contract_id id, from_on from notes where contract_id is not null
      union all
      select contracts.id, from_on from notes
      join customers on customers.company_id = ${companyId} and customers.id = coalesce(notes.customer_id, customers.id)
      join contracts on contracts.customer_id = customers.id
      where notes.contract_id is null and (
        coalesce(contracts.end_on, 'infinity') >= from_on
        or exists (select from distributions where contract_id = contracts.id and distributed_on >= from_on))
    ) noted group by id`;
}

/** The contracts that the close of a month must look at. */
export function dueContracts(ctx: Context, month: Month) {
  return ctx.from('contracts').where(sql<SqlBool>`contracts.id in (
    select id from contracts
    where company_id = ${ctx.companyId} and ${isAccepted} and ${staysIn(month)}
    union
    select contract_id from distributions
    where company_id = ${ctx.companyId} and distributed_on between ${firstDayOf(month)} and ${lastDayOf(month)}
    union
    select id from (${notedContracts(ctx.companyId, month)}) noted)`);
}
