import { sql } from 'kysely';
import { describe, expect, it } from 'vitest';
import { actionLog } from '@shared/api/office/action-log';
import { previewClose } from '@shared/api/billing/closing';
import { changeContractor, createContract, getContract } from '@shared/api/stays/contracts';
import { recordDeath, withdrawDeath } from '@shared/api/stays/deaths';
import { confirmPayer, getHolds } from '@shared/api/people/holds';
import { findAddresses, findBanks } from '@shared/api/people/lookups';
import { createPerson, getPerson, getPersonFile, people, retirePerson } from '@shared/api/people/persons';
import { search } from '@shared/api/reports/reports';
import { SearchPersonItem as Item, SearchSign as Sign } from '@shared/enums/search';
import { unnamedInLog } from '@server/testing/log-words';
import { openBooks } from '@server/testing/test-books';
import { useTestServer } from '@server/testing/test-server';
import { isOnHold } from './collection-holds';

const server = useTestServer();

async function office() {
  const books = await openBooks(server);
  const { facility, menus } = books.company;
  const add = async (name, kana, fields, client = books.admin) =>
    (await client.data(createPerson, { name, kana, ...fields })).id;
  const admit = async (user_id, fields) =>
    (
      await books.admin.data(createContract, {
        ...{ customer_id: facility.id, ward_id: facility.east, user_id, relationship: 1 },
        ...{ start_on: '2026-10-20', plan_id: menus.A, payment_type: 1, reason: '試験', ...fields },
      })
    ).id;
  const names = async (filters, client = books.admin) =>
    (await client.data(people.page, filters)).map(({ name }) => name);
  return { books, company: books.company, admin: books.admin, facility, add, admit, names };
}

describe('look-ups, with no login', () => {
  it('gives every address of a postal code, and none for a code that it lacks', async () => {
    const at = async (postal_code) =>
      (await server.visitor().data(findAddresses, { postal_code })).map(({ address }) => address);
    expect(await at('〒１００−０００５')).toEqual(['東京都千代田区丸の内']);
    expect(await at('4980000')).toEqual(['愛知県弥富市', '三重県桑名郡木曽岬町']);
    expect(await at('409-0211')).toEqual(['山梨県北都留郡小菅村']);
    expect(await at('0000001')).toEqual([]);
    expect((await server.visitor().send(findAddresses, { postal_code: '12' })).status).toBe(422);
  });

  it('names banks and branches by code, name or reading', async () => {
    const first = async (q, bank_code) => {
      const [found] = await server.visitor().data(findBanks, { q, bank_code });
      return found && `${found.code} ${found.name}`;
    };
    for (const q of ['５', '三菱UFJ銀行', 'みつびしゆーえふじぇい'])
      expect(await first(q), q).toBe('0005 三菱ＵＦＪ銀行');
    expect(await first('松本信用金庫')).toBe('1391 松本信金');
    expect(await first('ゆうちょ')).toBe('9900 ゆうちょ銀行');
    expect(await first('4', '0001')).toBe('004 丸の内中央');
    expect(await first('丸の内中央支店', '1')).toBe('004 丸の内中央');
    for (const [q, bank] of [['9998'], ['銀行'], ['001', '9998']])
      expect(await first(q, bank), q).toBeUndefined();
  });
});

describe('people', () => {
  it('takes the prefecture from the address, or else from the postal code', async () => {
    const { admin, add } = await office();
    const prefectureOf = async (postal_code, address) =>
      (await admin.data(getPerson, { id: await add('佐藤 花子', 'サトウ ハナコ', { postal_code, address }) }))
        .prefecture;
    expect(await prefectureOf(null, '京都府京都市上京区')).toBe(26);
    expect(await prefectureOf('1850012', '国分寺市本町7-2-9')).toBe(13);
    expect(await prefectureOf('4980000', '木曽岬町1')).toBe(24);
    expect(await prefectureOf('4980000', null)).toBeNull();
  });

  it('finds someone however they are typed, and by field, operator and value', async () => {
    const { admin, add, admit, names, company } = await office();
    const [shigeru, hana] = ['髙橋 茂', '鈴木 ハナ'];
    const id = await add(shigeru, 'たかはし しげる', {
      birthday: 'S27.8.15',
      phone: '03-1234-5678',
      mobile: '09011112222',
    });
    await add(hana, 'スズキ ハナ', {
      birthday: '1930-01-01',
      postal_code: '1000005',
      address: '東京都千代田区',
    });
    await admit(id, { room: '３０５' });

    for (const q of ['高橋茂', 'ﾀｶﾊｼ', 'しげ', '０３（１２３４）５６７８', '090-1111-2222', 'p000001'])
      expect(await names({ q }), q).toEqual([shigeru]);
    for (const [item, sign, value, found] of [
      [Item.fullName, Sign.equals, '高橋　茂', [shigeru]],
      [Item.fullName, Sign.contains, 'たかはし', []],
      [Item.kana, Sign.contains, 'すず', [hana]],
      [Item.birthday, Sign.atMost, '昭和10年1月1日', [hana]],
      [Item.phone, Sign.contains, '1111-22', [shigeru]],
      [Item.postalCode, Sign.differs, '〒100-0005', [shigeru]],
      [Item.address, Sign.contains, "%' or 1=1", []],
      [Item.code, Sign.equals, 'P000002', [hana]],
      [Item.customer, Sign.contains, 'さくら', [shigeru]],
    ])
      expect(await names({ where: [{ item, sign, value }] }), value).toEqual(found);
    const where = [
      { item: Item.ward, sign: Sign.contains, value: '東' },
      { item: Item.room, sign: Sign.equals, value: '305' },
    ];
    expect(await names({ where }, await company.signIn(30))).toEqual([shigeru]);
    expect([await names({ part: 'user' }), await names({ part: 'none' })]).toEqual([[shigeru], [hana]]);
    expect((await admin.data(search, { q: 'すずき' })).people).toMatchObject([{ name: hana }]);
  });

  it('shows a facility those it added, and never their stays elsewhere', async () => {
    const { add, admit, names, company, facility } = await office();
    const other = await company.addFacility({ name: 'みどり病院' });
    const [nurse, colleague, manager, stranger] = [
      await company.signIn(35, { wardIds: [facility.east] }),
      await company.signIn(35, { wardIds: [facility.west] }),
      await company.signIn(30),
      await company.signIn(30, { customer_id: other.id }),
    ];
    const id = await add('大久保 ミツ', 'オオクボ ミツ', {}, nurse);
    const sees = () =>
      Promise.all(
        [nurse, colleague, manager, stranger].map(
          async (client) => (await client.send(getPersonFile, { id })).status,
        ),
      );
    expect(await sees()).toEqual([200, 404, 200, 404]);
    expect([await names({}, nurse), await names({}, stranger)]).toEqual([['大久保 ミツ'], []]);

    await admit(id, { ward_id: facility.west, end_on: '2026-10-25' });
    await admit(id, { customer_id: other.id, ward_id: other.east, room: '777', start_on: '2026-10-25' });
    expect(await sees()).toEqual([404, 200, 200, 200]);
    const shown = [
      await manager.data(getPersonFile, { id }),
      await manager.data(people.page),
      (await manager.call(people.csv)).toString(),
    ];
    expect(shown[0].contracts).toHaveLength(1);
    expect(JSON.stringify(shown)).not.toMatch(/みどり|office/);
    for (const filters of [
      { customer_id: other.id },
      { where: [{ item: Item.customer, sign: Sign.contains, value: 'みどり' }] },
      { where: [{ item: Item.room, sign: Sign.equals, value: '777' }] },
    ])
      expect(await names(filters, manager)).toEqual([]);
    const refusal = await manager.send(retirePerson, { id, version: 1, retired: true });
    expect([refusal.status, refusal.body.message]).toEqual([403, expect.not.stringContaining('C0')]);

    const log = await (
      await company.signIn(10)
    ).data(actionLog.page, { person_id: id, action: getPersonFile.name });
    expect(log).toHaveLength(6);
  });

  it('retires nobody whose contract runs, and a new contract brings them back', async () => {
    const { admin, add, admit, names, books } = await office();
    const [user, signer] = [
      await add('佐藤 花子', 'サトウ ハナコ'),
      await add('佐藤 一郎', 'サトウ イチロウ'),
    ];
    const id = await admit(user, { relationship: 3, contractor_user_id: signer });
    const retire = async (person) =>
      (await admin.send(retirePerson, { id: person, version: 1, retired: true })).status;
    expect([await retire(user), await retire(signer)]).toEqual([409, 409]);

    await books.endStay({ id }, '2026-11-04');
    expect(await retire(user)).toBe(200);
    expect(await names({})).toEqual(['佐藤 一郎']);
    expect(await names({ with_retired: true })).toHaveLength(2);
    await admit(user, { start_on: '2026-11-05' });
    expect(await names({})).toHaveLength(2);
  });
});

describe('a death', () => {
  const mandate = {
    bank_code: '1',
    branch_code: '1',
    account_type: 1,
    account_number: '1',
    holder: 'サトウ',
    status: 'active',
  };
  const heldIn = async ({ id }) =>
    (
      await server.db
        .selectFrom('contracts')
        .select('id')
        .where('company_id', '=', id)
        .where(isOnHold())
        .orderBy(sql`1`)
        .execute()
    ).map((row) => row.id);

  it('holds each contract until its payer is confirmed, and can be withdrawn', async () => {
    const { admin, add, admit, company } = await office();
    const [id, son] = [
      await add('佐藤 花子', 'サトウ ハナコ', { birthday: '1940-03-05' }),
      await add('佐藤 一郎', 'サトウ イチロウ'),
    ];
    const contract = await admit(id, { relationship: 3, contractor_user_id: son, payment_type: 2, mandate });
    await admit(id, { payment_type: 6, start_on: '2026-10-01', end_on: '2026-10-02' });
    await admit(son, { end_on: '2026-10-21' });
    for (const died_on of ['2026-11-06', '1939-01-01'])
      expect((await admin.send(recordDeath, { id, version: 1, died_on })).body.errors).toHaveProperty(
        'died_on',
      );
    expect(await heldIn(company)).toEqual([]);

    await admin.call(recordDeath, { id, version: 1, died_on: '2026-11-03' });
    expect(await heldIn(company)).toEqual([contract]);
    const check = async () =>
      (await admin.data(previewClose, { month: '2026-10' })).checks.find(({ kind }) => kind === 'on_hold');
    expect(await check()).toMatchObject({
      blocks: false,
      items: [{ contract_id: contract, detail: '佐藤 花子 2026/11/03 死亡' }],
    });
    const [hold] = (await admin.data(getHolds, { id: son })).holds;
    expect(hold).toMatchObject({ payer_name: '佐藤 一郎', payer_died: false, debit_holder: 'サトウ' });

    await admin.call(confirmPayer, {
      id: contract,
      version: hold.contract_version,
      note: '長男に電話で確認',
    });
    expect([await heldIn(company), await check()]).toEqual([[], undefined]);
    expect((await admin.data(getContract, { id: contract })).billing.mandate.status).toBe('active');
    expect((await admin.data(getHolds, { id })).confirmations).toMatchObject([{ payer_name: '佐藤 一郎' }]);

    await admin.call(withdrawDeath, { id, version: 2, reason: '人違い' });
    expect((await admin.data(getPerson, { id })).died_on).toBeNull();
    await admin.call(recordDeath, { id, version: 3, died_on: '2026-11-05' });
    expect(await heldIn(company)).toEqual([contract]);
  });

  it("never lets bills go to the dead, or debits come from a dead contractor's account", async () => {
    const { admin, add, admit, company } = await office();
    const id = await add('山田 太郎', 'ヤマダ タロウ');
    const own = await admit(id);
    const heir = { bill_recipient: 3, recipient_name: '山田 次郎' };
    const wife = await add('山田 松', 'ヤマダ マツ');
    const signed = await admit(wife, {
      relationship: 2,
      contractor_user_id: id,
      payment_type: 2,
      mandate,
      ...heir,
    });
    await admin.call(recordDeath, { id, version: 1, died_on: '2026-11-03' });
    expect(await heldIn(company)).toEqual([own, signed]);

    const read = (contract) => admin.data(getContract, { id: contract });
    const confirm = async (contract) =>
      (
        await admin.send(confirmPayer, {
          id: contract,
          version: (await read(contract)).version,
          note: '確認',
        })
      ).status;
    expect([await confirm(own), await confirm(signed)]).toEqual([409, 200]);
    expect((await read(signed)).billing.mandate.status).toBe('stopped');

    const { version } = await read(own);
    await admin.call(changeContractor, {
      id: own,
      version,
      relationship: 2,
      contractor_user_id: wife,
      reason: '相続',
    });
    expect(await heldIn(company)).toEqual([own]);
    expect([await confirm(own), await confirm(own)]).toEqual([200, 409]);
    expect(await unnamedInLog(server.db)).toEqual([]);
  });

  it('is asked for at the close when a stay has ended with one', async () => {
    const { admin, books } = await office();
    const { id } = await books.addStay({ A: ['2026-10-01', '2026-10-09'] }, { end_reason: 3 });
    const { checks } = await admin.data(previewClose, { month: '2026-10' });
    expect(checks.find(({ kind }) => kind === 'death_not_recorded').items).toMatchObject([
      { contract_id: id },
    ]);
  });
});
