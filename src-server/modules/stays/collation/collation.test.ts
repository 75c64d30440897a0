import { sql } from 'kysely';
import { describe, expect, it } from 'vitest';
import { getAuthContractor, logIn } from '@shared/api/office/access';
import { actionLog } from '@shared/api/office/action-log';
import { makeChange } from '@shared/api/stays/changes';
import { candidates, judgePair, mergePeople, merges, previewMerge } from '@shared/api/stays/collation';
import { createContract, getContract } from '@shared/api/stays/contracts';
import { recordDeath } from '@shared/api/stays/deaths';
import { confirmPayer, getHolds } from '@shared/api/people/holds';
import { importFiles } from '@shared/api/imports/imports';
import {
  createPerson,
  getMergedInto,
  getPerson,
  getPersonFile,
  people,
  updatePerson,
} from '@shared/api/people/persons';
import { search } from '@shared/api/reports/reports';
import { previewRelocation, relocations, relocateUser } from '@shared/api/stays/relocations';
import { Role } from '@shared/enums/roles';
import { csv } from '@server/testing/importing';
import { unnamedInLog } from '@server/testing/log-words';
import { openBooks } from '@server/testing/test-books';
import { useTestServer } from '@server/testing/test-server';
import { REBUILT, REPOINTED } from './person-references';

const server = useTestServer();

async function office() {
  const books = await openBooks(server);
  const { facility, menus } = books.company;
  const data = (endpoint, input) => books.admin.data(endpoint, input);
  async function tryMerge(from_id, to_id, choices) {
    const { fingerprint } = await data(previewMerge, { from_id, to_id });
    return books.admin.send(mergePeople, { from_id, to_id, fingerprint, reason: '本人に確認', ...choices });
  }
  return {
    ...{ books, company: books.company, data, tryMerge },
    add: async (name, kana, fields) => (await data(createPerson, { name, kana, ...fields })).id,
    admit: async (user_id, fields) =>
      (
        await data(createContract, {
          ...{ customer_id: facility.id, user_id, relationship: 1, start_on: '2026-10-20' },
          ...{ plan_id: menus.A, payment_type: 1, reason: '試験', ...fields },
        })
      ).id,
    merge: async (...given) => expect((await tryMerge(...given)).body).toEqual({ data: { id: given[1] } }),
    pairs: async (status) =>
      (await data(candidates.page, { status, sort: 'found' })).map(
        ({ person, other, reasons }) => `${person.name}/${other.name}: ${reasons.join(' ')}`,
      ),
  };
}

const born = { birthday: '1940-03-05' };

it('handles every foreign key to people in a merge', async () => {
  const { rows } = await sql`
    select conrelid::regclass || '.' || attname as name, confdeltype = 'c' as cascades
    from pg_constraint, unnest(conkey) key join pg_attribute on attnum = key
    where contype = 'f' and confrelid = 'people'::regclass and attrelid = conrelid and attname <> 'company_id'`.execute(
    server.db,
  );
  const namesOf = (cascades) =>
    rows
      .filter((row) => row.cascades === cascades)
      .map(({ name }) => name)
      .sort();
  const advice = 'Add the new foreign key to person-references.ts';
  expect(namesOf(false), advice).toEqual(REPOINTED.map(({ table, column }) => `${table}.${column}`).sort());
  expect(namesOf(true), advice).toEqual(REBUILT.toSorted());
});

describe('candidates', () => {
  it('finds each kind of duplicate with its reasons, and no household or namesake', async () => {
    const { add, pairs } = await office();
    const phone = '0312345678';
    for (const person of [
      ['髙橋 茂', 'タカハシ シゲル', born],
      ['高橋茂', 'タカハシ シゲオ', born],
      ['渡辺 京子', 'ワタナベ キョウコ', born],
      ['渡部 京子', 'ワタナベ キヨウコ', born],
      ['鈴木 勇', 'スズキ イサム', { mobile: '09011112222' }],
      ['鈴木 勇', 'スズキ イサム', { phone: '09011112222', ...born }],
      ['野口 真由美', 'ノグチ マユミ', { ...born, phone }],
      ['笹川 真由美', 'ササガワ マユミ', { ...born, phone }],
      ['林 陽子', 'ハヤシ ヨウコ', { postal_code: '1850012', address: '東京都国分寺市本町7-2-9-301' }],
      ['林 陽子', 'ハヤシ ヨウコ', { postal_code: '1850012', address: '本町７丁目２番９号' }],
      // A neighbour, a twin, a couple, two namesakes of one house, and two with only a name.
      ['林 陽子', 'ハヤシ ヨウコ', { postal_code: '1850012', address: '本町8-1-1' }],
      ['野口 恵美', 'ノグチ エミ', { ...born, phone }],
      ['田中 正', 'タナカ タダシ', { phone }],
      ['田中 和子', 'タナカ カズコ', { phone }],
      ['山田 太郎', 'ヤマダ タロウ', { ...born, phone }],
      ['山田 太郎', 'ヤマダ タロウ', { birthday: '1970-01-01', phone }],
      ['佐藤 実', 'サトウ ミノル'],
      ['佐藤 実', 'サトウ ミノル'],
    ])
      await add(...person);
    await (await office()).add('髙橋 茂', 'タカハシ シゲル', born);

    expect(await pairs()).toEqual([
      '髙橋 茂/高橋茂: 氏名（字体違い） 生年月日',
      '渡辺 京子/渡部 京子: フリガナ 生年月日',
      '鈴木 勇/鈴木 勇: 氏名 フリガナ 電話番号',
      '野口 真由美/笹川 真由美: 名（姓は別） 生年月日 電話番号',
      '林 陽子/林 陽子: 氏名 フリガナ 郵便番号',
    ]);
  });

  it('follows edits, and remembers a dismissal through edits and merges until it is undone', async () => {
    const { books, data, add, pairs, merge } = await office();
    const [a, b, c] = [
      await add('森 一', 'モリ ハジメ', born),
      await add('森 始', 'モリ ハジメ', born),
      await add('森 元', 'モリ ハジメ'),
    ];
    const edit = async (id, fields) => data(updatePerson, { ...(await data(getPerson, { id })), ...fields });
    await books.admin.call(judgePair, { person_id: b, other_id: a, status: 3 });
    await edit(b, { phone: '0312345678' });
    expect([await pairs(), await pairs(3)]).toEqual([[], ['森 一/森 始: フリガナ 生年月日']]);
    expect((await data(previewMerge, { from_id: a, to_id: b })).warnings).toEqual([
      '職員20 さんが別人と判定しています。',
    ]);

    await edit(c, born);
    expect(await pairs()).toHaveLength(2);
    await merge(b, c);
    expect([await pairs(), await pairs(3)]).toEqual([[], ['森 一/森 元: フリガナ 生年月日']]);
    await books.admin.call(judgePair, { person_id: a, other_id: c, status: 1 });
    expect([await pairs(), await pairs(3)]).toEqual([['森 一/森 元: フリガナ 生年月日'], []]);
    await edit(c, { birthday: '1950-01-01' });
    expect(await pairs()).toEqual([]);
  });

  it('keeps a placeholder that hundreds share from making all pairs', async () => {
    const { books, company } = await office();
    await sql`insert into people (company_id, code, name, name_key, kana_key, phone)
      select ${company.id}, n, '不明', '不明', '', '0312345678' from generate_series(1, 300) n`.execute(
      server.db,
    );
    expect((await books.admin.call(candidates.page)).meta.total).toBe(45 + 290 * 10);
  });
});

describe('a merge', () => {
  it('moves what it previewed, takes the chosen fields, and changes no invoice or balance', async () => {
    const { books, company, data, add, admit, merge } = await office();
    const other = await company.addFacility({ name: 'みどり病院' });
    const to = await add('高橋 茂', 'タカハシ シゲル', { ...born, phone: '0312345678' });
    const from = await add('髙橋 茂', 'タカハシ シゲル', {
      ...born,
      phone: '0399999999',
      postal_code: '1000005',
      address: '丸の内1',
    });
    await admit(to, { end_on: '2026-10-22' });
    const moved = await admit(from, { customer_id: other.id, start_on: '2026-10-25' });
    await books.pay((await books.close('2026-10'))[1], 1000);
    const money = () =>
      Promise.all(
        [
          'invoices',
          'invoice_lines',
          'ledger_entries',
          'allocations',
          'open_items',
          'payers',
          'charge_notes',
        ].map(
          async (table) =>
            (
              await sql`select t::text from ${sql.table(table)} t where company_id = ${company.id} order by 1`.execute(
                server.db,
              )
            ).rows,
        ),
      );
    const before = await money();

    expect(await data(previewMerge, { from_id: from, to_id: to })).toMatchObject({
      warnings: [],
      moves: [
        { label: '利用者としての契約', rows: ['C000002 みどり病院'] },
        { label: '契約者としての契約', rows: ['C000002 みどり病院'] },
      ],
      viewers: [
        { kind: 'facility', name: 'さくら中央病院', sees: 'to' },
        { kind: 'facility', name: 'みどり病院', sees: 'from' },
      ],
    });
    await merge(from, to, { take: ['name', 'address'] });

    expect(await data(getPersonFile, { id: to })).toMatchObject({
      ...{
        code: 'P000001',
        name: '髙橋 茂',
        phone: '0312345678',
        postal_code: '1000005',
        address: '丸の内1',
      },
      contracts: [{ id: moved, user_id: to, contractor_user_id: to }, {}],
      office: { former_codes: ['P000002'], duplicates: 0 },
    });
    expect((await books.admin.send(getPerson, { id: from })).status).toBe(404);
    const rows = await server.db
      .selectFrom('merged_rows')
      .selectAll()
      .where('company_id', '=', company.id)
      .orderBy('id')
      .execute();
    expect(rows).toMatchObject(
      ['user_id', 'contractor_user_id'].map((column_name) => ({
        table_name: 'contracts',
        column_name,
        row_id: moved,
        outcome: 'moved',
      })),
    );
    expect(await money()).toEqual(before);
    await books.expectSound();
    expect((await (await company.signIn(30)).data(getPersonFile, { id: to })).contracts).toHaveLength(1);
  });

  it('keeps every old code findable, and never gives one out again', async () => {
    const { books, company, data, add, merge } = await office();
    const { code } = await server.db
      .selectFrom('customers')
      .select('code')
      .where('id', '=', company.facility.id)
      .executeTakeFirst();
    const load = (number, menu) =>
      data(importFiles, {
        files: [
          csv(
            '契約.csv',
            '契約番号,施設コード,利用者コード,利用者氏名,利用者カナ,メニューコード,開始日',
            `${number},${code},P000003,旧 太郎,キュウ タロウ,${menu},2026/11/01`,
          ),
        ],
      });
    await load('K1', 'A');
    const [{ id: first }] = await data(people.page);
    const [second, kept] = [await add('中 太郎', 'ナカ タロウ'), await add('新 太郎', 'シン タロウ')];
    await data(getPerson, { id: first });
    await merge(first, second);
    await merge(second, kept);

    const syscon = await company.signIn(10);
    for (const q of ['P000003', 'p000001']) {
      expect(await data(people.page, { q }), q).toMatchObject([{ id: kept }]);
      expect((await data(search, { q })).contracts).toMatchObject([{ contract_no: 'K1' }]);
      expect(await data(merges.page, { q })).toMatchObject([
        { from_code: 'P000001' },
        { from_code: 'P000003' },
      ]);
    }
    for (const filter of [{ person_id: kept }, { q: 'P000003' }])
      expect(await syscon.data(actionLog.page, { ...filter, action: getPerson.name })).toMatchObject([
        { person: { id: kept, code: 'P000003' } },
      ]);
    const [entry] = await syscon.data(actionLog.page, { action: mergePeople.name });
    expect(entry.fields).toContainEqual(
      expect.objectContaining({ label: '統合元', after: '中 太郎（P000001）' }),
    );

    await load('K1', 'A');
    await load('K2', 'L');
    expect(await data(people.page)).toMatchObject([{ id: kept, name: '新 太郎' }]);
    expect((await data(getPersonFile, { id: kept })).contracts).toHaveLength(2);
    expect((await books.admin.data(getPerson, { id: await add('別 人', 'ベツ ジン') })).code).toBe('P000004');
  });

  it('refuses a preview that an edit, a contract or an account has outdated', async () => {
    const { books, company, data, add, admit, tryMerge } = await office();
    const pair = { from_id: await add('森 一', 'モリ ハジメ'), to_id: await add('森 一', 'モリ ハジメ') };
    for (const meanwhile of [
      () => data(updatePerson, { id: pair.to_id, version: 1, name: '森 始', kana: 'モリ ハジメ' }),
      () => admit(pair.from_id),
      () => company.addAccount(40, { person_id: pair.to_id }),
    ]) {
      const { fingerprint } = await data(previewMerge, pair);
      await meanwhile();
      expect((await books.admin.send(mergePeople, { ...pair, fingerprint, reason: '試験' })).status).toBe(
        409,
      );
    }
    expect((await books.admin.send(previewMerge, { ...pair, to_id: pair.from_id })).status).toBe(409);
    expect(await data(people.page)).toHaveLength(2);
    expect((await tryMerge(pair.from_id, pair.to_id)).status).toBe(200);
  });

  it.each(['from', 'to'])(
    'shows what two family accounts would gain, keeps the %s one and closes the other',
    async (keep) => {
      const { company, data, add, admit, merge, tryMerge } = await office();
      const ids = {
        from: await add('佐藤 一郎', 'サトウ イチロウ'),
        to: await add('佐藤 一郎', 'サトウ イチロウ'),
      };
      const [accounts, phones] = [{}, {}];
      for (const [side, parent] of [
        ['from', '佐藤 花子'],
        ['to', '佐藤 正治'],
      ]) {
        await admit(await add(parent, 'サトウ'), { relationship: 3, contractor_user_id: ids[side] });
        accounts[side] = await company.addAccount(40, { person_id: ids[side] });
        await server.db
          .updateTable('people')
          .set({ mobile: accounts[side].login })
          .where('id', '=', ids[side])
          .execute();
        await (phones[side] = server.visitor()).call(logIn, accounts[side].credentials);
      }
      expect((await data(previewMerge, { from_id: ids.from, to_id: ids.to })).accounts).toMatchObject([
        { side: 'from', gains: ['C000002 佐藤 正治（さくら中央病院）'] },
        { side: 'to', gains: ['C000001 佐藤 花子（さくら中央病院）'] },
      ]);
      expect((await tryMerge(ids.from, ids.to)).body.errors).toHaveProperty('keep_account');

      const taking = (side) => ({ keep_account: keep, take: side === 'from' ? ['mobile'] : [] });
      expect((await tryMerge(ids.from, ids.to, taking(keep === 'from' ? 'to' : 'from'))).status).toBe(422);
      await merge(ids.from, ids.to, taking(keep));
      const closed = keep === 'from' ? 'to' : 'from';
      expect((await phones[keep].send(getAuthContractor)).status).toBe(200);
      expect((await phones[closed].send(getAuthContractor)).status).toBe(401);
      expect((await server.visitor().send(logIn, accounts[closed].credentials)).status).not.toBe(200);
      expect((await data(getPersonFile, { id: ids.to })).office.login).toBe(accounts[keep].login);
    },
  );

  it('counts invitations in what an account gains, and among those who will see more', async () => {
    const { company, data, add, admit, merge } = await office();
    const [from, to, sister] = [
      await add('森 一', 'モリ'),
      await add('森 一', 'モリ'),
      await add('森 花', 'モリ'),
    ];
    for (const person_id of [to, sister]) await company.addAccount(40, { person_id });
    const invitation = { name: '森', mobile: '09011112222', expires_at: new Date(0) };
    await company.insert('relatives', {
      ...invitation,
      contract_id: await admit(sister),
      invited_by: sister,
      person_id: from,
    });
    await company.insert('relatives', {
      ...invitation,
      contract_id: await admit(from),
      invited_by: from,
      person_id: sister,
    });

    const { accounts, viewers } = await data(previewMerge, { from_id: from, to_id: to });
    expect(accounts[0].gains).toEqual(['C000001 森 花（さくら中央病院）', 'C000002 森 一（さくら中央病院）']);
    expect(viewers).toContainEqual({ kind: 'family', name: '森 花', sees: 'from' });
    await merge(from, to);
    expect((await data(merges.page))[0].rows).toEqual(
      expect.arrayContaining(['招待したご家族 森', '招待された契約']),
    );
  });

  it('warns of a user and their contractor, makes them one signer, and keeps a death', async () => {
    const { company, data, add, admit, merge } = await office();
    const [from, to] = [
      await add('森 一', 'モリ ハジメ', born),
      await add('森 一', 'モリ ハジメ', { birthday: '1970-01-01' }),
    ];
    const id = await admit(from, {
      relationship: 3,
      contractor_user_id: to,
      bill_recipient: 3,
      recipient_name: '森 花',
    });
    const daughter = await add('森 花', 'モリ ハナ');
    await company.addAccount(40, { person_id: daughter });
    const laundry = { plan_id: null, options: [{ menu_id: company.menus.L, quantity: 1 }] };
    const second = await admit(to, { relationship: 3, contractor_user_id: daughter, ...laundry });
    await data(recordDeath, { id: from, version: 1, died_on: '2026-11-01' });
    const { warnings, viewers } = await data(previewMerge, { from_id: from, to_id: to });
    expect(warnings.join()).toMatch(/生年月日が違います.*続柄は「本人」.*死亡の記録/);
    expect(viewers).toEqual([{ kind: 'family', name: '森 花', sees: 'to' }]);

    // With both dead and confirmed, the contract has a confirmation for each, and keeps one.
    await data(recordDeath, { id: to, version: 1, died_on: '2026-11-02' });
    await data(confirmPayer, { id, version: (await data(getContract, { id })).version, note: '確認' });
    await merge(from, to, { take: ['died_on'] });
    expect(await data(getContract, { id })).toMatchObject({
      relationship: 1,
      user: { id: to, died_on: '2026-11-01' },
    });
    expect(await data(getHolds, { id: to })).toMatchObject({
      holds: [{ contract_id: second }],
      confirmations: [{ contract_id: id }],
    });
  });
});

describe('a transfer', () => {
  const mandate = {
    bank_code: '0001',
    branch_code: '001',
    account_type: 1,
    account_number: '0000001',
    holder: 'サトウ',
    status: 'active',
  };

  async function staying(destination) {
    const made = await office();
    const { company, add, admit } = made;
    const other = await company.addFacility({ name: 'みどり病院', ...destination });
    const contractor_user_id = await add('佐藤 一郎', 'サトウ イチロウ');
    const id = await admit(await add('佐藤 花子', 'サトウ ハナコ'), {
      relationship: 3,
      contractor_user_id,
      payment_type: 2,
      mandate,
    });
    const input = {
      id,
      customer_id: other.id,
      ward_id: other.east,
      start_on: '2026-10-25',
      plan_id: company.menus.B,
    };
    return { ...made, id, input, contractor_user_id };
  }

  it('points out requests that it leaves behind', async () => {
    const { company, data, id, input, contractor_user_id } = await staying();
    const noted = async () => (await data(previewRelocation, input)).notes.join();
    expect(await noted()).not.toContain('承認待ち');
    const family = await company.signIn(Role.Contractor, { person_id: contractor_user_id });
    await family.call(makeChange, { id, change: { kind: 'end', end_on: '2026-11-20', end_reason: 1 } });
    expect(await noted()).toContain('承認待ちの申請が1件');
  });

  it('bills what it previewed, the shared day at both, and carries the payer over', async () => {
    const { books, data, id, input, contractor_user_id } = await staying();
    const { leaving, arriving } = await data(previewRelocation, input);
    expect(leaving.months[0]).toMatchObject({ month: '2026-10', before: 12 * 550, after: 6 * 550 });
    expect(arriving.months[0]).toMatchObject({ month: '2026-10', before: 0, after: 7 * 385 });

    const next = await data(relocateUser, input);
    expect(await data(getContract, { id })).toMatchObject({
      end_on: '2026-10-25',
      end_reason: 2,
      end_confirmed: true,
    });
    expect(await data(getContract, next)).toMatchObject({
      process_status: 3,
      contractor_user_id,
      relationship: 3,
      payment_type: 2,
      billing: { mandate },
    });
    expect((await books.close('2026-10')).map(({ total }) => total)).toEqual([6 * 550, 7 * 385]);
    expect(await data(relocations.page, { q: 'さとう' })).toMatchObject([
      { from: { id }, to: { id: next.id, customer_name: 'みどり病院' } },
    ]);

    expect((await books.admin.send(relocateUser, { ...input, reason: '再送' })).status).toBe(409);
    await data(makeChange, { id: next.id, change: { kind: 'cancel_contract' }, reason: '転院先の誤り' });
    expect((await books.admin.send(relocateUser, { ...input, reason: '再登録' })).status).toBe(200);
  });

  it('needs a reason once late, changes nothing when refused, and follows a facility that pays', async () => {
    const { books, company, data, id, input } = await staying({ bill_type: 2 });
    await books.close('2026-10');
    await books.moveTo('2026-11-20');
    const before = await data(getContract, { id });
    for (const [field, wrong] of [
      ['reason', { reason: null }],
      ['customer_id', { customer_id: company.facility.id, ward_id: null }],
      ['ward_id', { ward_id: company.facility.east }],
      ['plan_id', { plan_id: company.menus.W }],
      ['start_on', { start_on: '2026-10-19' }],
      ['left_on', { left_on: '2026-10-26' }],
    ])
      expect(
        Object.keys(
          (await books.admin.send(relocateUser, { ...input, reason: '連絡漏れ', ...wrong })).body.errors,
        ),
      ).toEqual([field]);
    expect([await data(getContract, { id }), await data(relocations.page)]).toEqual([before, []]);

    const next = await data(relocateUser, { ...input, reason: '連絡漏れ' });
    expect(await data(getContract, next)).toMatchObject({ payment_type: 6, billing: { mandate: null } });
    const totals = (await books.close('2026-11')).map(({ total }) => total);
    expect(totals.toSorted((a, b) => a - b)).toEqual([-6 * 550, 37 * 385]);
    expect(await unnamedInLog(server.db)).toEqual([]);
  });
});

it("finds a caller by part of a number, and leads a merged record's id to the kept one", async () => {
  const { data, add, admit, merge } = await office();
  const kept = await add('電話 一郎', 'デンワ イチロウ', { phone: '03-1234-9876' });
  const id = await admit(kept);
  const found = async (q) => (await data(search, { q })).contracts.map((contract) => contract.id);
  for (const q of ['1', '０００００１', 'c1', '9876']) expect(await found(q), q).toEqual([id]);
  for (const q of ['11', 'K1', '00000001', '1234']) expect(await found(q), q).toEqual([]);

  const [first, second] = [
    await add('電話 壱郎', 'デンワ イチロウ'),
    await add('電話 市郎', 'デンワ イチロウ'),
  ];
  await merge(first, second);
  await merge(second, kept);
  expect(await data(getMergedInto, { id: first })).toEqual({ id: kept });
});
