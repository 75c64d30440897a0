import { sql, type SqlBool } from 'kysely';
import type { Dashboard } from '@shared/api/reports/reports';
import { present, sum } from '@shared/kit/collections';
import { ServiceState } from '@shared/enums/contracts';
import { firstDayOf, type Month } from '@shared/japanese/calendar';
import type { Context } from '../../core/context';
import { inServiceState, isAccepted, staysIn } from '@server/modules/stays/stay/contract-conditions';

/** One facility's contracts are few enough to count, and a nurse's must be counted through her scope. */
export async function facilityFigures(
  ctx: Context,
  months: readonly Month[],
): Promise<Omit<Dashboard, 'waiting'>> {
  const counts = months.map((month) => sql`count(*) filter (where ${staysIn(month)})::integer`);
  const { use } = await ctx
    .from('contracts')
    .select(sql<number[]>`array[${sql.join(counts)}]`.as('use'))
    .where(isAccepted)
    .where(sql<SqlBool>`coalesce(contracts.end_on, 'infinity') >= ${firstDayOf(present(months[0]))}`)
    .executeTakeFirstOrThrow();
  const ward = sql<{ id: number; name: string }>`(
    select wards.id, name from placement_on(contracts.id, ${ctx.today}) join wards on wards.id = ward_id)`;
  const wards = await ctx
    .from('contracts')
    .leftJoinLateral(ward.as('ward'), (join) => join.onTrue())
    .select((eb) => ['ward.id', 'ward.name', eb.fn.countAll<number>().as('running')])
    .where(inServiceState(ServiceState.running, ctx.today))
    .groupBy(['ward.id', 'ward.name'])
    .orderBy('ward.name')
    .execute();
  return {
    running: sum(wards, ({ running }) => running),
    use: months.map((month, index) => ({ month, contracts: use[index] ?? 0 })),
    places: wards.flatMap(({ id, name, running }) =>
      id === null || name === null ? [] : { id, name, running },
    ),
  };
}
