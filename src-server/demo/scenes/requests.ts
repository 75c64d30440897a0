import { sql } from 'kysely';
import { present } from '@shared/kit/collections';
import { EndReason, RequestOrigin } from '@shared/enums/contracts';
import { Role } from '@shared/enums/roles';
import { addDays, type IsoDate } from '@shared/japanese/calendar';
import { systemActor, type Actor } from '../../core/actor';
import {
  acceptRequest,
  declineRequest,
  withdrawRequest,
} from '../../modules/families/reception/requests/answer-request';
import type { Stay } from '../cast/types';
import type { Script, Stage } from '../stage';

type Wish = Parameters<Stage['change']>[1];

/** The contractor of a stay, as if signed in to their page. */
async function familyOf(stage: Stage, stay: Stay): Promise<Actor> {
  const personId = (await stage.contractOf(stay)).contractor_user_id;
  const { db, companyId } = stage;
  const { name, mobile } = await db
    .selectFrom('people')
    .selectAll()
    .where('id', '=', personId)
    .executeTakeFirstOrThrow();
  const account =
    (await db.selectFrom('accounts').select('id').where('person_id', '=', personId).executeTakeFirst()) ??
    (await db
      .insertInto('accounts')
      .values({
        company_id: companyId,
        role: Role.Contractor,
        name,
        login: present(mobile),
        person_id: personId,
      })
      .returning('id')
      .executeTakeFirstOrThrow());
  return { ...systemActor(companyId, name), role: Role.Contractor, accountId: account.id, personId };
}

/** Families' requests, answered and waiting, and a nurse's report of an absence in a closed month. */
export const requests: Script = (stage) => {
  const { db, companyId, today } = stage;
  const mother = stage.stayOf('mother');
  const daysAgo = (days: number): IsoDate => addDays(today, -days);
  const idOf = async (code: string): Promise<number> =>
    (
      await db
        .selectFrom('menus')
        .select('id')
        .where('company_id', '=', companyId)
        .where('code', '=', code)
        .executeTakeFirstOrThrow()
    ).id;

  async function ask(stay: Stay, change: Wish, reason: string): Promise<{ id: number; by: Actor }> {
    const by = await familyOf(stage, stay);
    await stage.change(stay, change, { reason, by });
    return {
      ...(await db
        .selectFrom('change_requests')
        .select('id')
        .orderBy('id', 'desc')
        .executeTakeFirstOrThrow()),
      by,
    };
  }
  // Stays of the crowd whose end is yet to come, and that each of the wishes fits.
  const [cheaper, leaving, thirsty] = stage.stays.filter(
    ({ part, status, facility, contractor, details }) =>
      part === undefined &&
      status === undefined &&
      facility === mother.facility &&
      contractor?.mobile !== undefined &&
      details.every(({ menu }) => menu !== 'W') &&
      details[0].menu !== 'B' &&
      (details[0].end_on ?? today) > today &&
      details[0].start_on < daysAgo(9),
  );

  async function answered(): Promise<void> {
    const diapers = await ask(
      mother,
      { kind: 'add_detail', menu_id: await idOf('D1'), start_on: today },
      'おむつも必要でしょうか',
    );
    await stage.call(
      declineRequest,
      { id: diapers.id, reason: '病棟に確認したところ、いまは不要とのことです' },
      stage.clerk,
    );
    const plan = await ask(
      mother,
      { kind: 'change_plan', menu_id: await idOf('B'), start_on: today },
      '着替えは家から持っていきます',
    );
    await stage.call(withdrawRequest, { id: plan.id }, plan.by);
    if (!thirsty) return;
    const water = await ask(
      thirsty,
      { kind: 'add_detail', menu_id: await idOf('W'), start_on: addDays(today, 1) },
      '水を届けに行けなくなるため',
    );
    await stage.call(acceptRequest, { id: water.id, reason: '承りました' }, stage.clerk);
  }

  async function waiting(): Promise<void> {
    await ask(
      mother,
      { kind: 'add_detail', menu_id: await idOf('D2'), start_on: addDays(today, 1) },
      '夜間だけおむつをお願いします',
    );
    if (cheaper)
      await ask(
        cheaper,
        { kind: 'change_plan', menu_id: await idOf('B'), start_on: today },
        '寝巻は自宅のものを使います',
      );
    if (leaving)
      await ask(
        leaving,
        { kind: 'end', end_on: addDays(today, 2), end_reason: EndReason.discharge },
        '退院が決まりました',
      );
  }

  /** The stays are complete only today, so the requests are made today and then dated earlier. */
  async function putBack(days: number): Promise<void> {
    const back = sql`make_interval(days => ${days}::integer)`;
    await sql`update change_requests set requested_at = requested_at - ${back} - id % 7 * interval '23 minutes', answered_at = answered_at - ${back}
      where company_id = ${companyId} and origin = ${RequestOrigin.family}`.execute(db);
  }

  return [
    { on: today, play: () => answered().then(() => putBack(2)) },
    { on: today, play: () => waiting().then(() => putBack(1)) },
    {
      on: today,
      play: () =>
        stage.change(
          stage.stayOf('late absence'),
          { kind: 'absence', departed_on: stage.on(-2, 19), returned_on: stage.on(-2, 22) },
          { reason: 'ご家族からの問い合わせで、外泊の入力漏れが分かりました', by: stage.nurse },
        ),
    },
  ];
};
