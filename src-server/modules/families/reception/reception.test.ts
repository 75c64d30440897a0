import { describe, expect, it } from 'vitest';
import * as api from '@shared/api/families/applications';
import { makeChange, previewChange } from '@shared/api/stays/changes';
import { previewClose } from '@shared/api/billing/closing';
import { reissueInvoice } from '@shared/api/billing/invoices';
import { changeContractor, createContract, getContract, getOffer } from '@shared/api/stays/contracts';
import {
  confirmContractEnds,
  confirmDetailEnds,
  contractEnds,
  detailEnds,
  previewEnd,
} from '@shared/api/stays/ends';
import {
  acceptRequest,
  declineRequest,
  getRequest,
  requests,
  withdrawRequest,
} from '@shared/api/families/requests';
import { EndReason, ProcessStatus } from '@shared/enums/contracts';
import { Role } from '@shared/enums/roles';
import { unnamedInLog } from '@server/testing/log-words';
import { hasPoppler, pagesOf, wordsOf } from '@server/testing/pdf-text';
import { openBooks } from '@server/testing/test-books';
import { useTestServer } from '@server/testing/test-server';

const server = useTestServer();

/** An office on 20 October. Plan A is 550 yen a day and water 130. */
async function office(profile) {
  const books = await openBooks(server, profile);
  const { company } = books;
  const { menus, facility } = company;
  const here = { books, company, menus, facility };
  here.moveTo = async (date) => {
    await books.moveTo(date);
    Object.assign(here, { clerk: books.admin, nurse: await company.signIn(Role.CustomerGu) });
  };
  here.form = {
    customer_id: facility.id,
    ward_id: facility.east,
    user: { name: '山田 清', kana: 'ヤマダ キヨシ', birthday: '1938-01-02' },
    relationship: 3,
    contractor: {
      name: '山田 太郎',
      kana: 'ヤマダ タロウ',
      postal_code: '0600001',
      address: '北海道札幌市中央区北一条西2-3',
      mobile: '09011112222',
    },
    start_on: '2026-10-11',
    plan_id: menus.A,
    options: [{ menu_id: menus.W, quantity: 1 }],
    payment_type: 1,
  };
  here.apply = async (fields, by = here.nurse) =>
    (await by.data(createContract, { ...here.form, ...fields })).id;
  here.read = (id) => here.clerk.data(getContract, { id });
  here.item = async (id) => ({ id, version: (await here.read(id)).version });
  here.decide = async (id, decision, message, by = here.clerk) =>
    by.send(api.decideApplication, { ...(await here.item(id)), decision, message });
  here.familyOf = async (id) =>
    company.signIn(Role.Contractor, { person_id: (await here.read(id)).contractor_user_id });
  await here.moveTo('2026-10-20');
  return here;
}

describe('applications', () => {
  it('show their cost with tax, and one that starts in a closed month needs a reason', async () => {
    const o = await office({ tax_basis: 'exclusive' });
    const id = await o.apply();
    const review = () => o.clerk.data(api.reviewApplication, { id });
    expect((await review()).cost).toMatchObject({
      months: [{ month: '2026-10', state: 'open', to_date: 6050 + 1404, total: 12705 + 2948 }],
      full_month: { month: '2026-11', total: 18150 + 4212 },
      late: false,
    });

    await o.books.close('2026-10');
    await o.moveTo('2026-11-06');
    expect((await review()).cost).toMatchObject({
      months: [{ state: 'closed' }, { state: 'open' }],
      late: true,
    });
    expect((await o.decide(id, 'accept')).body.errors).toHaveProperty('message');
    expect((await o.decide(id, 'accept', '書類の到着遅れ')).status).toBe(200);
    expect(await o.books.close('2026-11')).toMatchObject([{ total: 30855 + 7160 }]);
  });

  it('name likely duplicates and what is missing', async () => {
    const o = await office();
    const first = await o.apply({}, o.clerk);
    const id = await o.apply({ user: { name: '山田　清', kana: 'やまだきよし' }, payment_type: 2 });
    const { duplicates, missing } = await o.clerk.data(api.reviewApplication, { id });
    expect(duplicates.map(({ contract_id }) => contract_id)).toEqual([first, null, null]);
    expect(missing.map(({ text }) => text)).toEqual(['利用者の生年月日がありません', '振替口座が未登録です']);
  });

  it("are accepted beside a namesake's stay only singly, and with a reason", async () => {
    const o = await office();
    await o.apply({}, o.clerk);
    const id = await o.apply({ user: { name: '山田 キヨシ', kana: 'やまだきよし' } });
    const bulk = { items: [await o.item(id)], decision: 'accept', message: 'まとめて' };
    expect((await o.clerk.data(api.decideApplications, bulk)).refused[0].why).toContain('同名');
    expect((await o.decide(id, 'accept')).body.errors.message[0]).toContain('同名');
    expect((await o.clerk.send(makeChange, { id, change: { kind: 'accept' } })).status).toBe(422);
    expect((await o.decide(id, 'accept', '病棟に別人と確認')).status).toBe(200);
  });

  it('go back to the facility, which corrects and resubmits', async () => {
    const o = await office();
    const id = await o.apply();
    const { contractor_user_id } = await o.read(id);
    const { user, contractor, ...fields } = o.form;
    const correct = async (more) =>
      o.nurse.send(api.correctApplication, { ...fields, contractor_user_id, ...(await o.item(id)), ...more });
    expect((await correct()).status).toBe(409);
    expect((await o.decide(id, 'return')).body.errors).toHaveProperty('message');
    await o.decide(id, 'return', 'プランが違います');
    expect((await o.nurse.data(getContract, { id })).return_message).toBe('プランが違います');

    expect((await correct({ payment_type: 6 })).body.errors).toHaveProperty('payment_type');
    expect((await correct({ plan_id: o.menus.B, start_on: '2026-10-09', room: '305' })).status).toBe(200);
    expect(await o.read(id)).toMatchObject({
      process_status: ProcessStatus.received,
      details: [
        { menu_name: 'Bプラン', start_on: '2026-10-09' },
        { menu_name: '飲料水', start_on: '2026-10-09' },
      ],
      placements: [{ start_on: '2026-10-09', room: '305' }],
    });

    const change = { kind: 'change_plan', menu_id: o.menus.A, start_on: '2026-10-15' };
    expect((await o.nurse.data(previewChange, { id, change })).months).toMatchObject([
      { before: 23 * 515, after: 23 * 515 + 17 * 165 },
    ]);
    await o.nurse.call(makeChange, { id, change });
    await o.decide(id, 'return', '部屋が違います');
    expect((await correct()).body.errors.plan_id[0]).toContain('プラン変更');
    expect((await correct({ plan_id: o.menus.B, start_on: '2026-10-09', room: '306' })).status).toBe(200);
    expect((await o.read(id)).details).toHaveLength(3);
  });

  it('wait for a contractor after an emergency admission', async () => {
    const o = await office();
    const { customer_id, ward_id, user, plan_id, start_on, contractor } = o.form;
    const { id } = await o.nurse.data(api.admitEmergency, { customer_id, ward_id, user, plan_id, start_on });
    expect((await o.clerk.data(api.reviewApplication, { id })).missing[0].blocks).toBe(true);
    expect((await o.decide(id, 'accept')).status).toBe(409);
    await o.nurse.call(api.correctApplication, {
      ...(await o.item(id)),
      ward_id,
      plan_id,
      start_on,
      relationship: 3,
      contractor,
      payment_type: 1,
    });
    expect((await o.decide(id, 'accept')).status).toBe(200);
  });

  it('are decided once when two clerks act at the same moment, and in bulk say what was left', async () => {
    const o = await office();
    const other = await o.company.signIn(Role.CompanyGu, { name: '同僚' });
    const ids = [];
    for (let count = 0; count < 4; count++)
      ids.push(await o.apply({ user: { ...o.form.user, birthday: `1938-01-1${count}` } }));
    const items = await Promise.all(ids.map(o.item));

    const race = await Promise.all([
      o.clerk.send(api.decideApplication, { ...items[0], decision: 'accept' }),
      other.send(api.decideApplication, { ...items[0], decision: 'cancel', message: '重複' }),
    ]);
    expect(race.map(({ status }) => status).sort()).toEqual([200, 409]);
    await o.decide(ids[1], 'take', null, other);
    await o.nurse.call(makeChange, {
      id: ids[2],
      change: { kind: 'move', start_on: '2026-10-12', room: '1' },
    });

    const { done, refused } = await o.clerk.data(api.decideApplications, { items, decision: 'accept' });
    expect(done).toEqual([ids[3]]);
    expect(refused.map(({ why }) => why)).toEqual(
      [/すでに/, /ほかの担当者/, /更新しました/].map((text) => expect.stringMatching(text)),
    );
    expect(await o.clerk.data(api.applications.page)).toMatchObject([
      { id: ids[1], handler_name: '同僚' },
      { id: ids[2] },
    ]);
  });

  it("take only a spec of the menu's own type", async () => {
    const o = await office();
    const type = await o.company.insert('types', { name: '寝巻' });
    const [m, l] = await Promise.all(
      ['M', 'L'].map((name, position) => o.company.insert('specs', { type_id: type.id, name, position })),
    );
    await server.db.updateTable('menus').set({ type_id: type.id }).where('id', '=', o.menus.A).execute();
    expect((await o.nurse.data(getOffer, { id: o.facility.id })).menus[0].specs).toMatchObject([
      { name: 'M' },
      { name: 'L' },
    ]);
    await expect(o.apply({ plan_id: o.menus.B, plan_spec_id: m.id })).rejects.toThrow(
      'このメニューにはない規格',
    );

    const id = await o.apply({ plan_spec_id: m.id }, o.clerk);
    const change = { kind: 'change_plan', menu_id: o.menus.A, spec_id: l.id, start_on: '2026-10-15' };
    expect((await o.nurse.data(previewChange, { id, change })).months).toEqual([]);
    await o.nurse.call(makeChange, { id, change });
    expect((await o.read(id)).details.map(({ spec_name }) => spec_name)).toEqual(['M', 'L', null]);
  });
});

describe('requests', () => {
  async function asking() {
    const o = await office();
    const id = await o.apply({}, o.clerk);
    const family = await o.familyOf(id);
    async function ask(change, by = family) {
      expect(
        (await by.data(makeChange, { id, change, reason: by === family ? null : '連絡漏れ' })).outcome,
      ).toBe('requested');
      return (await o.read(id)).requests[0].id;
    }
    return {
      o,
      id,
      family,
      ask,
      toPlanB: { kind: 'change_plan', menu_id: o.menus.B, start_on: '2026-10-22' },
    };
  }

  it('from a family always wait, and the facility may accept them', async () => {
    const { o, id, family, ask, toPlanB } = await asking();
    expect((await family.data(previewChange, { id, change: toPlanB })).months).toMatchObject([
      { before: 14280, after: 12630 },
    ]);
    const plan = await ask(toPlanB);
    const move = await ask({ kind: 'move', start_on: '2026-10-21', ward_id: o.facility.west });
    const end = await ask({ kind: 'end', end_on: '2026-10-25', end_reason: EndReason.discharge });
    expect((await o.read(id)).details).toHaveLength(2);
    expect(
      (await family.send(makeChange, { id, change: { kind: 'absence', departed_on: '2026-10-15' } })).status,
    ).toBe(403);
    await expect(ask({ kind: 'end', end_on: '2026-10-25', end_reason: EndReason.arrears })).rejects.toThrow(
      '選択肢',
    );

    expect((await o.nurse.send(withdrawRequest, { id: move })).status).toBe(403);
    await family.call(withdrawRequest, { id: move });
    expect((await o.nurse.send(acceptRequest, { id: move })).status).toBe(409);
    await o.nurse.call(acceptRequest, { id: plan });
    await o.nurse.call(acceptRequest, { id: end });
    expect(await o.read(id)).toMatchObject({
      end_on: '2026-10-25',
      end_confirmed: false,
      details: { length: 3 },
    });
    expect(
      (await family.data(requests.page)).map(({ status, answered_by }) => [status, answered_by]),
    ).toEqual([
      ['accepted', null],
      ['withdrawn', null],
      ['accepted', null],
    ]);
  });

  it('are not for an invited relative to make', async () => {
    const { o, id, toPlanB } = await asking();
    const { user_id, contractor_user_id } = await o.read(id);
    await o.company.insert('relatives', {
      contract_id: id,
      person_id: user_id,
      invited_by: contractor_user_id,
      name: '山田 清',
      mobile: '09033334444',
      expires_at: new Date(0),
    });
    const relative = await o.company.signIn(Role.Contractor, { person_id: user_id });
    expect((await relative.send(makeChange, { id, change: toPlanB })).status).toBe(403);
  });

  it("are head office's alone once late, and a facility never answers its own", async () => {
    const { o, id, ask, toPlanB } = await asking();
    const wish = await ask(toPlanB);
    await o.moveTo('2026-11-06');
    const entry = await ask(
      { kind: 'absence', departed_on: '2026-10-12', returned_on: '2026-10-15' },
      o.nurse,
    );
    for (const request of [wish, entry])
      for (const answer of [acceptRequest, declineRequest])
        expect((await o.nurse.send(answer, { id: request, reason: '確認' })).status).toBe(403);

    expect((await o.clerk.send(acceptRequest, { id: wish })).body.errors).toHaveProperty('reason');
    await o.clerk.call(acceptRequest, { id: wish, reason: '回答の遅れ' });
    expect((await o.read(id)).details).toHaveLength(3);
  });

  it('say when they no longer fit, and never undo a discharge', async () => {
    const { o, id, ask, toPlanB } = await asking();
    const stale = [await ask(toPlanB), await ask({ kind: 'end', end_on: '2026-10-28', end_reason: 1 })];
    await o.nurse.call(makeChange, { id, change: { kind: 'end', end_on: '2026-10-20', end_reason: 1 } });
    for (const request of stale) {
      expect(await o.clerk.data(getRequest, { id: request })).toMatchObject({
        effect: null,
        misfit: expect.stringContaining('2026/10/20'),
      });
      expect((await o.clerk.send(acceptRequest, { id: request })).status).toBe(409);
      await o.nurse.call(declineRequest, { id: request, reason: '退院済みです' });
    }
  });
});

describe('ends', () => {
  it('wait for head office, which sees the final amount and confirms in bulk', async () => {
    const o = await office();
    const ids = [await o.apply({}, o.clerk), await o.apply({}, o.clerk)];
    const change = { kind: 'end', end_on: '2026-10-18', end_reason: EndReason.transfer };
    for (const id of ids) await o.nurse.call(makeChange, { id, change });
    expect((await o.clerk.data(previewEnd, { id: ids[0], change })).final.total).toBe(8 * 680);

    const items = await o.clerk.data(contractEnds.page, { state: 'waiting' });
    await o.nurse.call(makeChange, { id: ids[1], change: { ...change, end_on: '2026-10-19' } });
    expect(await o.clerk.data(confirmContractEnds, { items })).toMatchObject({
      done: [ids[0]],
      refused: [{ id: ids[1] }],
    });
    expect(await o.clerk.data(contractEnds.page, { state: 'waiting' })).toMatchObject([
      { end_on: '2026-10-19' },
    ]);
  });

  it("of single details wait too, unless the stay's end has overtaken them", async () => {
    const o = await office();
    const id = await o.apply(
      { options: [o.menus.W, o.menus.L].map((menu_id) => ({ menu_id, quantity: 1 })) },
      o.clerk,
    );
    const [plan, ...options] = (await o.read(id)).details;
    const report = (change) =>
      o.nurse.call(makeChange, { id, change: { end_reason: EndReason.noLongerWanted, ...change } });
    const waiting = () => o.clerk.data(detailEnds.page, { state: 'waiting' });
    for (const option of options)
      await report({ kind: 'end_detail', detail_id: option.id, end_on: '2026-10-15' });
    const { checks } = await o.clerk.data(previewClose, { month: '2026-10' });
    expect(checks.find(({ kind }) => kind === 'end_not_confirmed').count).toBe(2);

    await report({ kind: 'end', end_on: '2026-10-13' });
    expect(await waiting()).toEqual([]);
    await o.clerk.call(makeChange, { id, change: { kind: 'cancel_end' }, reason: '誤り' });
    expect((await o.clerk.data(confirmDetailEnds, { items: await waiting() })).done).toHaveLength(2);

    await report({ kind: 'end_detail', detail_id: plan.id, end_on: '2026-10-20' });
    expect(await waiting()).toEqual([]);
    expect(await o.clerk.data(contractEnds.page, { state: 'waiting' })).toMatchObject([
      { id, end_reason: EndReason.noLongerWanted },
    ]);
  });
});

it("a new contractor gets none of the old one's mandate, address, requests or access", async () => {
  const o = await office();
  const mandate = {
    bank_code: '0001',
    branch_code: '001',
    account_type: 1,
    account_number: '1234567',
    holder: 'ヤマダ',
    status: 'active',
  };
  const id = await o.apply(
    { payment_type: 2, mandate, bill_recipient: 3, recipient_name: '山田商店' },
    o.clerk,
  );
  const [invoice] = await o.books.close('2026-10');
  await o.moveTo('2026-11-06');
  const old = await o.familyOf(id);
  const change = { kind: 'end', end_on: '2026-11-10', end_reason: 1 };
  await old.call(makeChange, { id, change });

  const heir = {
    relationship: 3,
    contractor: { name: '山田 次郎', kana: 'ヤマダ ジロウ' },
    reason: '兄の入院',
  };
  expect((await o.clerk.data(changeContractor, { ...(await o.item(id)), ...heir })).readdressed).toBe(true);
  expect(await o.read(id)).toMatchObject({
    bill_recipient: 1,
    billing: { mandate: null },
    requests: [{ status: 'declined' }],
  });
  expect((await old.send(previewChange, { id, change })).status).toBe(404);
  for (const family of [old, await o.familyOf(id)]) expect(await family.data(requests.page)).toEqual([]);

  const reissued = await o.clerk.data(reissueInvoice, { id: invoice.id, reason: '契約者の変更' });
  expect(
    await server.db.selectFrom('invoices').selectAll().where('id', '=', reissued.id).executeTakeFirst(),
  ).toMatchObject({
    recipient_name: '山田 次郎',
    total: invoice.total,
  });
});

it.skipIf(!hasPoppler)('prints the form and the letter with prices that include tax', async () => {
  const o = await office({ tax_basis: 'exclusive' });
  const terms = `第1条 お試しの規約です。\n${'長い条文です。'.repeat(1000)}おわり`;
  await server.db
    .updateTable('company_masters')
    .set({ terms })
    .where('company_id', '=', o.company.id)
    .execute();
  const id = await o.apply();
  const blank = pagesOf(await o.nurse.call(api.printBlankForm, { id: o.facility.id })).join('');
  expect(blank).toMatch(/□プランAプラン1日605円（税抜550円）.*飲料水1日140円.*お試しの規約.*おわり/);
  expect(pagesOf(await o.nurse.call(api.printForm, { id }))[0]).toMatch(
    /山田清.*山田太郎.*■プランAプラン.*□プランBプラン.*■コンビニ払い/,
  );

  expect((await o.clerk.send(api.printLetters, { ids: [id] })).status).toBe(409);
  await o.decide(id, 'accept');
  const letter = await o.clerk.call(api.printLetters, { ids: [id] });
  expect(pagesOf(letter)).toEqual([expect.stringMatching(/1日605円.*1泊2日は2日分.*翌月末日.*退院・退所/)]);
  const inWindow = wordsOf(letter)[0].filter(({ left, top }) => left < 115 && top < 62);
  expect(inWindow.map(({ text }) => text).join('')).toBe('〒060-0001北海道札幌市中央区北一条西2-3山田太郎様');
});

it('has logged nothing above that lacks a Japanese name', async () => {
  expect(await unnamedInLog(server.db)).toEqual([]);
});
