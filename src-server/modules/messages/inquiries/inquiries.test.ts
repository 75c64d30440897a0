import { beforeEach, expect, it } from 'vitest';
import { getAuthUser } from '@shared/api/office/access';
import { mergePeople, previewMerge } from '@shared/api/stays/collation';
import * as api from '@shared/api/messages/inquiries';
import { createPerson } from '@shared/api/people/persons';
import { AffairType } from '@shared/enums/office';
import { Role } from '@shared/enums/roles';
import { unnamedInLog } from '@server/testing/log-words';
import { openBooks } from '@server/testing/test-books';
import { useTestServer } from '@server/testing/test-server';

const server = useTestServer();
const CALL = {
  caller_name: '匿名の方',
  affair_type: AffairType.goods,
  subject: '件名',
  status: 'open',
  info_sharing: 0,
};

let books, company, office, stay, son;
const record = async (fields) => (await office.data(api.createInquiry, { ...CALL, ...fields })).id;
const refusal = async (fields) =>
  Object.keys((await office.send(api.createInquiry, { ...CALL, ...fields })).body.errors);
const subjects = async (filters, client = office, list = api.inquiries) =>
  (await client.data(list.page, filters)).map(({ subject }) => subject).sort();

beforeEach(async () => {
  books = await openBooks(server);
  ({ company } = books);
  office = await company.signIn(Role.Syscon, { name: '青木 誠' });
  son = await office.data(createPerson, {
    name: '佐藤 一郎',
    kana: 'サトウ イチロウ',
    mobile: '09012345678',
  });
  stay = await books.addStay({ A: ['2026-10-01'] }, { contractor_user_id: son.id });
  await company.insert('placements', {
    contract_id: stay.id,
    start_on: '2026-10-01',
    ward_id: company.facility.east,
  });
});

it('fills in a known caller and the facility, and refuses to overwrite a newer save', async () => {
  const owner_id = (await office.call(getAuthUser)).id;
  const id = await record({
    caller_name: '',
    caller_id: son.id,
    contract_id: stay.id,
    owner_id,
    follow_up_on: '2026/11/6',
  });
  const inquiry = await office.data(api.getInquiry, { id });
  expect(inquiry).toMatchObject({
    ...{
      caller_name: '佐藤 一郎',
      caller_phone: '09012345678',
      user_name: '佐藤 花子',
      customer_name: 'さくら中央病院',
    },
    ...{ received_by: '青木 誠', owner_name: '青木 誠', follow_up_on: '2026-11-06' },
  });
  await office.call(api.updateInquiry, { ...inquiry, status: 'done', answer: 'お伝えしました' });
  expect((await office.send(api.updateInquiry, { ...inquiry, subject: '古い画面から' })).status).toBe(409);
  expect(await office.data(api.getInquiry, { id })).toMatchObject({
    subject: '件名',
    answer: 'お伝えしました',
  });
  expect(await unnamedInLog(server.db)).toEqual([]);
});

it('says at its field what is missing or not allowed', async () => {
  expect(await refusal({ caller_name: ' ' })).toEqual(['caller_name']);
  expect(await refusal({ status: 'done' })).toEqual(['answer']);
  expect(await refusal({ owner_id: (await books.admin.call(getAuthUser)).id })).toEqual(['owner_id']);
  expect(await refusal({ info_sharing: 1 })).toEqual(['info_sharing']);
  expect(await refusal({ info_sharing: 1, contract_id: stay.id, affair_type: AffairType.payment })).toEqual([
    'info_sharing',
  ]);
});

it('counts as overdue what is not done the day after its follow-up date', async () => {
  await record({ subject: '昨日', follow_up_on: '2026-11-04', status: 'working' });
  await record({ subject: '今日', follow_up_on: '2026-11-05' });
  await record({ subject: '済み', follow_up_on: '2026-11-01', status: 'done', answer: '回答' });
  await record({ subject: '期限なし' });
  expect(await subjects({ overdue: true })).toEqual(['昨日']);
  expect((await office.data(api.inquiries.page)).map(({ overdue }) => overdue)).toEqual([
    false,
    false,
    false,
    true,
  ]);
});

it('finds a record by its person, words or number, and by a code that was merged away', async () => {
  const twin = await office.data(createPerson, { name: '佐藤 市郎', kana: 'サトウ イチロウ' });
  await record({ subject: 'a', contract_id: stay.id, question: 'ＬＬサイズはありますか' });
  await record({ subject: 'b', caller_id: twin.id, caller_phone: '03-1234-5678' });
  expect([await subjects({ person_id: stay.user_id }), await subjects({ person_id: twin.id })]).toEqual([
    ['a'],
    ['b'],
  ]);
  for (const [q, found] of [
    ['llサイズ', 'a'],
    ['はなこ', 'a'],
    ['0312345678', 'b'],
  ])
    expect(await subjects({ q }), q).toEqual([found]);

  const pair = { from_id: twin.id, to_id: son.id };
  const { fingerprint, from } = await office.data(previewMerge, pair);
  await office.call(mergePeople, { ...pair, fingerprint, reason: '本人に確認' });
  expect(await office.data(api.getInquiryPerson, { code: from.code })).toMatchObject({
    id: son.id,
    contract_ids: [stay.id],
  });
  expect(await subjects({ person_id: son.id })).toEqual(['b']);
});

it("shows a facility what is shared, a nurse only her ward's, and nobody the number", async () => {
  const { id: customer_id, east, west } = company.facility;
  await record({ subject: '社内', contract_id: stay.id });
  const id = await record({
    subject: '利用者',
    contract_id: stay.id,
    info_sharing: 1,
    caller_phone: '0312345678',
  });
  await record({ subject: '法人', customer_id, info_sharing: 1 });
  const manager = await company.signIn(Role.CustomerSu);
  const shown = (client, filters) => subjects(filters, client, api.sharedInquiries);

  expect(await shown(manager)).toEqual(['利用者', '法人']);
  expect(await shown(await company.signIn(Role.CustomerGu, { wardIds: [east] }))).toEqual(['利用者']);
  expect(await shown(await company.signIn(Role.CustomerGu, { wardIds: [west] }))).toEqual([]);
  expect(await shown(manager, { q: '0312345678' })).toEqual([]);
  expect(
    JSON.stringify(await manager.call(api.sharedInquiries.page)) +
      (await manager.call(api.sharedInquiries.csv)),
  ).not.toContain('5678');

  await office.call(api.updateInquiry, { ...(await office.data(api.getInquiry, { id })), info_sharing: 0 });
  expect(await shown(manager)).toEqual(['法人']);
});

it('leaves nothing of the former caller when the caller is changed', async () => {
  const other = await office.data(createPerson, {
    name: '鈴木 和子',
    kana: 'スズキ カズコ',
    mobile: '08011112222',
  });
  async function changed(fields) {
    const id = await record({ caller_name: '', caller_id: son.id });
    await office.call(api.updateInquiry, { ...(await office.data(api.getInquiry, { id })), ...fields });
    const { caller_name, caller_phone } = await office.data(api.getInquiry, { id });
    return [caller_name, caller_phone];
  }
  expect(await changed({ caller_id: other.id })).toEqual(['鈴木 和子', '08011112222']);
  expect(await changed({ caller_id: other.id, caller_phone: '0311112222' })).toEqual([
    '鈴木 和子',
    '0311112222',
  ]);
  expect(await changed({ caller_id: null, caller_name: '近所の方' })).toEqual(['近所の方', null]);
  expect(await changed({ subject: '訂正' })).toEqual(['佐藤 一郎', '09012345678']);
});

it("does not share a family's call about payment, even with no contract named", async () => {
  const shared = { customer_id: company.facility.id, affair_type: AffairType.payment, info_sharing: 1 };
  expect(await refusal({ ...shared, caller_id: son.id })).toEqual(['info_sharing']);
});
