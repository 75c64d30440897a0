import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { admitEmergency, decideApplication } from '@shared/api/families/applications';
import { getCalendar } from '@shared/api/billing/charges';
import { makeChange } from '@shared/api/stays/changes';
import { acceptRequest, requests } from '@shared/api/families/requests';
import { getBoard, getRooms, undoEntry } from '@shared/api/stays/ward-board';
import { ProcessStatus } from '@shared/enums/contracts';
import { Decision } from '@shared/enums/reception';
import { Role } from '@shared/enums/roles';
import { addDays } from '@shared/japanese/calendar';
import { listenAs } from '@server/testing/events';
import { unnamedInLog } from '@server/testing/log-words';
import { useTestServer } from '@server/testing/test-server';
import { openWard } from '@server/testing/ward';

const server = useTestServer();
const DISCHARGE = { kind: 'end', end_on: '2026-10-20', end_reason: 1 };
const undo = (by, { entry_id }, reason) => by.send(undoEntry, { id: entry_id, reason });
const october = async (w, id) => (await w.office.data(getCalendar, { id, month: '2026-10' })).total;

/** All that a contract says, less what an undo rightly moves on. */
async function stateOf(w, id) {
  const { version, requests: asked, ...contract } = await w.read(id);
  const { before_end } = await server.db
    .selectFrom('contracts')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirst();
  const rows = (entries) => entries.map(({ id: _, ...row }) => JSON.stringify(row)).sort();
  const { details, exclusions, placements } = contract;
  return {
    ...contract,
    before_end,
    details: rows(details),
    exclusions: rows(exclusions),
    placements: rows(placements),
  };
}

describe('the board', () => {
  it("shows today's and coming users, and a nurse only those of her ward", async () => {
    const w = await openWard(server);
    const { east, west } = w.facility;
    await w.admit('東 一郎');
    await w.admit('予定 二郎', { start_on: '2026-10-22', room: '302' });
    await w.admit('本日 三郎', { end_on: '2026-10-20', room: '３０２' });
    await w.admit('昨日 四郎', { end_on: '2026-10-19' });
    const hidden = await w.admit('西 五郎', { ward_id: west, room: '401' });
    const entry = await w.enter(hidden, { kind: 'absence', departed_on: '2026-10-20' }, await w.westNurse());

    const board = await w.nurse.data(getBoard, w.place);
    expect(board.stays.map(({ name }) => name)).toEqual(['東 一郎', '予定 二郎', '本日 三郎']);
    expect(board.stays.map(({ placements }) => placements[0].room)).toEqual(['301', '302', '302']);
    expect(board).toMatchObject({ wards: [{ id: east, count: 3 }], count: 3, entries: [] });
    expect((await w.nurse.data(getRooms, { id: w.facility.id })).map(({ room }) => room)).toEqual([
      '301',
      '302',
    ]);
    expect((await w.nurse.send(getBoard, { ...w.place, ward_id: west })).status).toBe(404);
    expect((await w.nurse.send(makeChange, { id: hidden, change: DISCHARGE })).status).toBe(404);
    expect((await undo(w.nurse, entry)).status).toBe(404);
    expect(await w.office.data(getBoard, { ...w.place, ward_id: west })).toMatchObject({
      count: 4,
      stays: [{ name: '西 五郎', exclusions: [{ start_on: '2026-10-21', end_on: null }] }],
      entries: [{ label: '外泊', may_undo: true }],
    });
  });

  it('records a retry once, and gives it the first answer', async () => {
    const w = await openWard(server);
    const id = await w.admit('東 一郎');
    const change = { kind: 'exclude', start_on: '2026-10-15', end_on: '2026-10-15', reason: 3 };
    const input = { id, version: (await w.read(id)).version, change };
    const tap = () => w.nurse.call(makeChange, input, { 'idempotency-key': 'one-tap-of-a-finger' });
    const [first, second] = await Promise.all([tap(), tap()]);
    expect(second).toEqual(first);
    expect((await w.read(id)).exclusions).toHaveLength(1);
  });

  it('moves the start with all that began on it, and charges one day of an absence again', async () => {
    const w = await openWard(server);
    const id = await w.admit('予定 二郎', {
      start_on: '2026-10-25',
      options: [{ menu_id: w.menus.W, quantity: 1 }],
    });
    await w.enter(id, { kind: 'start', start_on: '2026-10-20' });
    expect(await october(w, id)).toBe(12 * 680);
    expect((await w.read(id)).placements).toMatchObject([{ start_on: '2026-10-20' }]);

    await w.enter(id, { kind: 'absence', departed_on: '2026-10-22', returned_on: '2026-10-27' });
    for (const date of ['2026-10-24', '2026-10-23']) await w.enter(id, { kind: 'charge_day', date });
    expect((await w.read(id)).exclusions).toMatchObject([{ start_on: '2026-10-25', end_on: '2026-10-26' }]);
    expect(await october(w, id)).toBe(10 * 680);

    await w.enter(id, { kind: 'change_plan', menu_id: w.menus.B, start_on: '2026-10-28' });
    for (const change of [
      { kind: 'start', start_on: '2026-10-28' },
      { kind: 'charge_day', date: '2026-10-23' },
    ])
      expect((await w.nurse.send(makeChange, { id, change })).status).toBe(422);
  });

  it('calls off a planned absence or end, and refuses a second absence on the same night', async () => {
    const w = await openWard(server);
    const id = await w.admit('東 一郎');
    const whole = await october(w, id);
    const statusOf = async (change) => (await w.nurse.send(makeChange, { id, change })).status;
    const away = (from, to) => ({
      kind: 'absence',
      departed_on: `2026-10-${from}`,
      returned_on: `2026-10-${to}`,
    });
    const callOff = async () => ({
      kind: 'call_off_absence',
      exclusion_id: (await w.read(id)).exclusions[0].id,
    });

    await w.enter(id, away(21, 24));
    expect([await statusOf(away(20, 22)), await statusOf(away(23, 25))]).toEqual([422, 422]);
    await w.enter(id, await callOff());
    await w.enter(id, DISCHARGE);
    await w.enter(id, { kind: 'call_off_end' });
    expect(await october(w, id)).toBe(whole);

    // What has begun, or is over, is a correction for head office.
    await w.enter(id, away(15, 18));
    await w.enter(id, away(18, 19));
    await w.enter(id, { ...DISCHARGE, end_on: '2026-10-19' });
    expect([await statusOf(await callOff()), await statusOf({ kind: 'call_off_end' })]).toEqual([422, 422]);
  });

  it("tells the facility and head office of anyone's change, and no other facility", async () => {
    const w = await openWard(server);
    const id = await w.admit('東 一郎');
    const other = await w.company.addFacility();
    const family = await w.company.signIn(Role.Contractor, { person_id: (await w.read(id)).user_id });
    const stranger = await w.company.signIn(Role.CustomerSu, { customer_id: other.id });
    const streams = await Promise.all([w.nurse, w.office, stranger].map(listenAs));
    const heard = () => streams.map(({ topics }) => topics.filter((topic) => topic === 'wards').length);
    async function expectNews(work) {
      const before = heard();
      await work();
      await expect
        .poll(() => heard().map((count, index) => count > before[index]))
        .toEqual([true, true, false]);
    }
    await expectNews(() =>
      w.enter(id, { kind: 'move', start_on: '2026-10-20', ward_id: w.facility.east, room: '9' }, w.office),
    );
    await expectNews(() => w.enter(id, DISCHARGE, family));
    const [request] = await w.office.data(requests.page);
    await expectNews(() => w.office.call(acceptRequest, { id: request.id }));
    for (const stream of streams) stream.close();
  });
});

describe('undo', () => {
  it('puts back exactly what was there, through any run of entries', async () => {
    const w = await openWard(server);
    const { A, B, W } = w.menus;
    const date = fc.integer({ min: 0, max: 16 }).map((days) => addDays('2026-10-11', days));
    const change = fc.tuple(date, fc.nat(9)).map(
      ([day, kind]) =>
        [
          { kind: 'start', start_on: day },
          { kind: 'change_plan', menu_id: B, start_on: day },
          { kind: 'change_plan', menu_id: A, quantity: 2, start_on: day },
          { kind: 'add_detail', menu_id: W, start_on: day },
          { kind: 'move', ward_id: w.facility.east, room: day.slice(8), start_on: day },
          { kind: 'absence', departed_on: day, returned_on: addDays(day, 6) },
          { kind: 'exclude', start_on: day, reason: 2 },
          { kind: 'charge_day', date: day },
          { kind: 'end', end_on: day, end_reason: 1 },
          { kind: 'end', end_on: day, end_reason: 2 },
        ][kind],
    );
    let undone = 0;
    for (const changes of fc.sample(fc.array(change, { minLength: 8, maxLength: 8 }), {
      seed: 7,
      numRuns: 5,
    })) {
      const id = await w.admit('東 一郎');
      const history = [];
      for (const each of changes) {
        const before = await stateOf(w, id);
        const { status, body } = await w.nurse.send(makeChange, { id, change: each });
        if (status === 200) history.unshift({ before, entry: body.data });
      }
      for (const { before, entry } of history) {
        expect((await undo(w.nurse, entry)).status).toBe(200);
        expect(await stateOf(w, id)).toEqual(before);
        undone += 1;
      }
    }
    expect(undone).toBeGreaterThan(20);
    expect(await unnamedInLog(server.db)).toEqual([]);
  });

  it('refuses after a later change, twice, after a day, and for what head office entered', async () => {
    const w = await openWard(server);
    const id = await w.admit('東 一郎');
    const plan = await w.enter(id, { kind: 'change_plan', menu_id: w.menus.B, start_on: '2026-10-15' });
    const end = await w.enter(id, DISCHARGE);
    expect((await undo(w.nurse, plan)).body.message).toContain('この入力の後で契約が変更された');
    expect((await w.nurse.data(getBoard, w.place)).entries.map(({ may_undo }) => may_undo)).toEqual([
      true,
      false,
    ]);

    const confirmation = await w.enter(id, DISCHARGE, w.office);
    expect((await undo(w.nurse, end)).status).toBe(409);
    expect((await undo(w.nurse, confirmation)).status).toBe(403);
    expect((await undo(w.office, confirmation)).status).toBe(200);
    expect((await undo(w.office, confirmation)).body.message).toContain('すでに元に戻されています');

    await w.moveTo('2026-10-21 10:01');
    expect((await undo(w.nurse, end)).status).toBe(403);
    expect((await w.read(id)).end_on).toBe('2026-10-20');
  });

  it('keeps goods handed out since, and will not leave them outside the stay', async () => {
    const w = await openWard(server);
    const id = await w.admit('東 一郎');
    const handOut = (distributed_on) =>
      w.enter(id, { kind: 'distribute', menu_id: w.menus.S, distributed_on });
    const start = await w.enter(id, { kind: 'start', start_on: '2026-10-05' });
    const end = await w.enter(id, DISCHARGE);
    await handOut('2026-10-06');
    expect((await undo(w.nurse, end)).status).toBe(200);
    expect((await undo(w.nurse, start)).status).toBe(422);
    expect(await october(w, id)).toBe(27 * 550 + 1320);
  });

  it('brings back a user whom the nurse moved out of her sight', async () => {
    const w = await openWard(server);
    const id = await w.admit('東 一郎');
    const move = await w.enter(id, { kind: 'move', start_on: '2026-10-20', ward_id: w.facility.west });
    const board = () => w.nurse.data(getBoard, { ...w.place, ward_id: w.facility.east });
    expect(await board()).toMatchObject({ stays: [], entries: [{ id: move.entry_id, may_undo: true }] });
    expect((await undo(w.nurse, move)).status).toBe(200);
    expect(await board()).toMatchObject({ stays: [{ id }], entries: [{ undone: true, may_undo: false }] });
  });

  it('cancels an emergency admission, unless head office has taken it up', async () => {
    const w = await openWard(server);
    const user = { name: '急患 太郎', kana: 'キュウカン タロウ' };
    const form = { ...w.place, ward_id: w.facility.east, user, plan_id: w.menus.A, start_on: '2026-10-20' };
    const [mistake, taken] = [
      await w.nurse.data(admitEmergency, form),
      await w.nurse.data(admitEmergency, form),
    ];
    const { version } = await w.read(taken.id);
    await w.office.call(decideApplication, { id: taken.id, version, decision: Decision.take });
    expect((await undo(w.nurse, mistake)).status).toBe(200);
    expect((await undo(w.nurse, taken)).status).toBe(409);
    expect((await w.read(mistake.id)).process_status).toBe(ProcessStatus.cancelled);
    expect((await w.nurse.data(getBoard, w.place)).stays).toMatchObject([{ id: taken.id }]);
  });
});

it('turns entries and their undoing into requests at midnight in Japan on the confirmation day', async () => {
  const w = await openWard(server);
  const [early, late] = [await w.admit('東 一郎'), await w.admit('東 二郎')];
  await w.moveTo('2026-11-05 23:59:59');
  const entry = await w.enter(early, DISCHARGE);
  expect(entry.outcome).toBe('applied');

  server.setClock('2026-11-06 00:00:00');
  expect((await w.nurse.send(makeChange, { id: late, change: DISCHARGE })).body.errors).toHaveProperty(
    'reason',
  );
  expect(await w.enter(late, DISCHARGE, w.nurse, '連絡漏れ')).toEqual({ outcome: 'requested' });
  expect((await undo(w.nurse, entry)).body.errors).toHaveProperty('reason');
  expect((await undo(w.nurse, entry, '別の方でした')).body.data).toEqual({ outcome: 'requested' });
  expect([await october(w, early), await october(w, late)]).toEqual([10 * 550, 21 * 550]);
  expect((await w.enter(late, { kind: 'absence', departed_on: '2026-11-06' })).outcome).toBe('applied');

  await w.moveTo('2026-11-09');
  for (const { id } of await w.office.data(requests.page))
    await w.office.call(acceptRequest, { id, reason: '承認' });
  expect([await october(w, early), await october(w, late)]).toEqual([21 * 550, 10 * 550]);
});
