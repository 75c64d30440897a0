import { sql, type SqlBool } from 'kysely';
import { EndReason } from '@shared/enums/contracts';
import { lastDayOf, type IsoDate, type Month } from '@shared/japanese/calendar';
import { formatDate } from '@shared/japanese/format';
import type { Context } from '../../core/context';
import { isAccepted, staysIn } from '../contracts/contract-conditions';
import type { Checks } from './checks';
import { itemOf } from './missing-prices';

/** A hold on a stay that is long over and paid holds nothing, so it is left out. */
export async function checkDeaths(ctx: Context, month: Month, checks: Checks): Promise<void> {
  const contracts = ctx
    .from('contracts')
    .innerJoin('people', 'people.id', 'contracts.user_id')
    .select(['contracts.id', 'contracts.contract_no', 'people.name as user_name'])
    .orderBy('contracts.id');
  const unsettled = sql<SqlBool>`exists (
    select from payers join open_items on payer_id = payers.id where payers.contract_id = contracts.id)`;

  const held = await contracts
    .innerJoin('collection_holds as hold', 'hold.contract_id', 'contracts.id')
    .innerJoin('people as deceased', 'deceased.id', 'hold.person_id')
    .select(['deceased.name', 'hold.died_on'])
    .where((eb) => eb.or([staysIn(month), unsettled]))
    .execute();
  checks.add(
    'on_hold',
    held.map((row) => itemOf(row, `${row.name} ${formatDate(row.died_on)} 死亡`)),
  );

  // Apart from the holds, since confirming the payer ends no stay and 法人請求 is never held.
  const running = await contracts
    .select('people.died_on')
    .$narrowType<{ died_on: IsoDate }>()
    .where(isAccepted)
    .where(staysIn(month))
    .where('people.died_on', '<', lastDayOf(month))
    .where(sql<SqlBool>`coalesce(contracts.end_on, 'infinity') > people.died_on`)
    .execute();
  checks.add(
    'runs_past_death',
    running.map((row) => itemOf(row, `${formatDate(row.died_on)} 死亡`)),
  );

  const unrecorded = await contracts
    .select('contracts.end_on')
    .$narrowType<{ end_on: IsoDate }>()
    .where(isAccepted)
    .where(staysIn(month))
    .where('contracts.end_reason', '=', EndReason.death)
    .where('people.died_on', 'is', null)
    .execute();
  checks.add(
    'death_not_recorded',
    unrecorded.map((row) => itemOf(row, `${formatDate(row.end_on)} 終了`)),
  );
}
