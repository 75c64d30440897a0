import { stringify } from 'csv-stringify/sync';
import { sql } from 'kysely';
import { ExclusionReason, ServiceState } from '@shared/enums/contracts';
import { addDays, type IsoDate } from '@shared/japanese/calendar';
import { sendCensus } from '@server/modules/imports/census/send-census';
import { inServiceState } from '@server/modules/stays/stay/contract-conditions';
import type { Script, Stage } from '../stage';

const STRANGERS = 35;

/** The first hospital sends today's list, which shows what its wards forgot to enter. */
export const census: Script = (stage) => [{ on: stage.today, play: () => send(stage) }];

async function send(stage: Stage): Promise<void> {
  const { db, today } = stage;
  const [{ code, wards }] = stage.operator.facilities;
  const users = await db
    .selectFrom('contracts')
    .innerJoin('customers', 'customers.id', 'customer_id')
    .innerJoin('people', 'people.id', 'user_id')
    .select(['user_id', 'people.name', 'birthday', 'start_on'])
    .select([
      sql<
        string | null
      >`(select name from placement_on(contracts.id, ${today}) join wards on wards.id = ward_id)`.as('ward'),
      sql<IsoDate | null>`(select max(start_on) - 1 from exclusions where contract_id = contracts.id
        and reason = ${ExclusionReason.absence} and start_on <= ${today} and coalesce(end_on, 'infinity') >= ${today})`.as(
        'departed_on',
      ),
      sql<boolean>`end_on is null and birthday is not null and start_on < ${addDays(today, -12)}
        and not exists (select from exclusions where contract_id = contracts.id)`.as('plain'),
    ])
    .where('contracts.company_id', '=', stage.companyId)
    .where('customers.code', '=', code)
    .where(inServiceState(ServiceState.running, today))
    .orderBy('contracts.id', 'desc')
    .execute();

  const [left, unlisted, away, moved] = users.filter(({ plain }) => plain);
  const rows = users
    .filter((user) => user !== unlisted)
    .map((user) => ({
      患者ID: String(410_000 + user.user_id * 7).padStart(8, '0'),
      氏名: user.name,
      生年月日: user.birthday,
      病棟: user === moved ? wards.find((ward) => ward !== user.ward) : user.ward,
      入院日: user.start_on,
      退院日: user === left ? addDays(today, -10) : null,
      外泊開始日: user === away ? addDays(today, -3) : user.departed_on,
      外泊終了日: user === away ? today : null,
    }));
  const others = Array.from({ length: STRANGERS }, (_, index) => ({
    患者ID: 900_000 + index,
    入院日: addDays(today, -index),
  }));
  const files = [
    { name: '入院患者一覧.csv', bytes: Buffer.from(stringify([...rows, ...others], { header: true })) },
  ];
  await stage.call(sendCensus, { customer_code: code, files }, stage.clerk);
}
