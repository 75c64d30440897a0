import { beforeAll, expect, it } from 'vitest';
import { actionLog, getLoggedActions } from '@shared/api/office/action-log';
import { makeChange } from '@shared/api/stays/changes';
import { getPerson, updatePerson } from '@shared/api/people/persons';
import { unnamedInLog } from '@server/testing/log-words';
import { openBooks } from '@server/testing/test-books';
import { useTestServer } from '@server/testing/test-server';

const server = useTestServer();
let company, stay, reader;
const found = (filters) => reader.data(actionLog.page, { person_id: stay.user_id, ...filters });

beforeAll(async () => {
  const books = await openBooks(server);
  company = books.company;
  stay = await books.addStay({ A: ['2026-10-01'] });

  server.setClock('2026-10-09 23:59');
  const clerk = await company.signIn(25, { name: '石井 彩' });
  const person = await clerk.data(getPerson, { id: stay.user_id });
  await clerk.call(updatePerson, { ...person, gender: 2, postal_code: '1000001' });
  server.setClock('2026-10-10 00:00');
  const change = { kind: 'change_plan', start_on: '2026-10-10', menu_id: company.menus.B, quantity: 1 };
  await clerk.call(makeChange, { id: stay.id, change, reason: '=ご家族の希望' });
  reader = await company.signIn(10);
});

it('says who saw and changed what, in the words of the screens', async () => {
  const [plan, edit, view] = await found();
  expect(view).toMatchObject({
    actor_name: '石井 彩',
    action: getPerson.name,
    person: { name: '佐藤 花子' },
    fields: [],
  });
  expect(edit.fields).toEqual([
    { label: '性別', before: null, after: '女性', changed: true },
    { label: '郵便番号', before: '〒060-0001', after: '〒100-0001', changed: true },
  ]);
  expect(plan).toMatchObject({ subject: '契約 K001', reason: '=ご家族の希望' });
  expect(plan.fields[0]).toMatchObject({ label: '変更の内容', after: 'プラン変更', changed: false });
  expect(plan.fields[1].before).toBe('メニュー Aプラン、数量 1、開始日 2026/10/01');
  expect(plan.fields[1].after.split('\n').sort()).toEqual([
    'メニュー Aプラン、数量 1、開始日 2026/10/01、終了日 2026/10/09',
    'メニュー Bプラン、数量 1、開始日 2026/10/10',
  ]);
});

it("filters by Japan's dates, action and words", async () => {
  expect(await found({ to: '2026-10-09' })).toHaveLength(2);
  expect(await found({ from: '2026-10-10' })).toHaveLength(1);
  expect(await found({ action: updatePerson.name })).toHaveLength(1);
  for (const [q, count] of Object.entries({ さとう: 3, 石井彩: 3, 家族の希望: 1, 鈴木: 0 }))
    expect(await found({ q }), q).toHaveLength(count);
  expect(await reader.data(getLoggedActions)).toContainEqual({
    action: updatePerson.name,
    title: updatePerson.title,
  });
});

it('exports the same words as CSV, and logs that too', async () => {
  const csv = (await reader.call(actionLog.csv, { person_id: stay.user_id })).toString();
  expect(csv).toContain('性別：女性');
  expect(csv).toContain("'=ご家族の希望");
  const [entry] = await reader.data(actionLog.page, { action: actionLog.csv.name });
  expect(entry).toMatchObject({
    title: '操作ログをCSVで出力',
    fields: [{ label: '出力件数', after: '3件' }],
  });
});

it('notices a field with no Japanese name, and shows its value without its column name', async () => {
  expect(await unnamedInLog(server.db)).toEqual([]);
  const row = { at: server.app.clock(), actor_name: '本社', action: 'made.up', title: '試験' };
  await company.insert('audit_log', {
    ...row,
    subject_table: 'wards',
    subject_id: company.facility.east,
    after: { floor: 3 },
  });
  expect(await unnamedInLog(server.db)).toEqual(['wards.floor']);
  const [entry] = await reader.data(actionLog.page, { action: 'made.up' });
  expect(entry).toMatchObject({ subject: '病棟 東病棟', fields: [{ label: 'その他の項目', after: '3' }] });
});
