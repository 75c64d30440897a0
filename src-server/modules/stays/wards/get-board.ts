import { sql, type RawBuilder, type SqlBool } from 'kysely';
import * as api from '@shared/api/stays/ward-board';
import { indexBy } from '@shared/kit/collections';
import { ProcessStatus } from '@shared/enums/contracts';
import { addDays, type IsoDate } from '@shared/japanese/calendar';
import { compareRooms, roomName } from '@shared/rules/ward-stay';
import type { Context } from '@server/core/context';
import { find } from '@server/core/records';
import { implement } from '@server/core/use-case';
import type { ContractId, CustomerId } from '@server/db/known';
import { findPlace } from '@server/modules/masters/partners/own-wards';
import { recentEntries } from './entries';
import { loadWardStays } from './load-stays';

/** How far back an entry on the board is likely to be dated. */
const BACKDATED_DAYS = 62;
const ROOMS_REMEMBERED_DAYS = 180;

const reaches = (date: IsoDate): RawBuilder<SqlBool> =>
  sql<SqlBool>`coalesce(contracts.end_on, 'infinity') >= ${date}
    and contracts.process_status <> ${ProcessStatus.cancelled}`;

function presentStays(
  ctx: Context,
  customerId: CustomerId,
): Promise<{ id: ContractId; ward_id: number | null }[]> {
  return ctx
    .from('contracts')
    .select([
      'contracts.id',
      sql<number | null>`(select ward_id from placement_on(contracts.id, ${ctx.today}))`.as('ward_id'),
    ])
    .where('customer_id', '=', customerId)
    .where(reaches(ctx.today))
    .execute();
}

export const getBoard = implement(
  api.getBoard,
  async (ctx, place) => {
    const { ward_id } = place;
    const { customer, wards } = await findPlace(ctx, place);
    const present = await presentStays(ctx, customer.id);
    const ids = present.filter((stay) => ward_id === null || stay.ward_id === ward_id).map(({ id }) => id);
    return {
      data: {
        today: ctx.today,
        wards: wards
          .map((ward) => ({ ...ward, count: present.filter((stay) => stay.ward_id === ward.id).length }))
          .filter(({ retired, count }) => !retired || count > 0),
        count: present.length,
        stays: await loadWardStays(ctx, customer.id, ids, addDays(ctx.today, -BACKDATED_DAYS)),
        entries: await recentEntries(ctx, customer.id, ward_id, ids),
      },
    };
  },
  { transaction: 'snapshot' },
);

/** Rooms have no master. These are the ones that the actor's users have lately been in. */
export const getRooms = implement(api.getRooms, async (ctx, { id }) => {
  const customer = await find(ctx, 'customers', id);
  const rooms = await ctx
    .from('contracts')
    .innerJoin('placements', 'placements.contract_id', 'contracts.id')
    .select(['ward_id', 'room'])
    .distinct()
    .where('customer_id', '=', customer.id)
    .where(reaches(addDays(ctx.today, -ROOMS_REMEMBERED_DAYS)))
    .where('room', 'is not', null)
    .$narrowType<{ room: string }>()
    .execute();
  const named = rooms.map(({ ward_id, room }) => ({ ward_id, room: roomName(room) }));
  const distinct = indexBy(named, ({ ward_id, room }) => `${ward_id} ${room}`);
  return { data: [...distinct.values()].sort((a, b) => compareRooms(a.room, b.room)) };
});
