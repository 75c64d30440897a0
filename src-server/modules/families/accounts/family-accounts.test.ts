import { afterAll, beforeEach, describe, expect, it } from 'vitest';
import { getAuthContractor, logIn } from '@shared/api/office/access';
import { createContractor } from '@shared/api/families/entry';
import * as api from '@shared/api/families/accounts';
import { submitApplication } from '@shared/api/families/own-applications';
import { updatePerson } from '@shared/api/people/persons';
import { getOwnContract } from '@shared/api/families/personal';
import { getSmsCode, resendSmsCode } from '@shared/api/office/sms-codes';
import { applyingAt, SON } from '@server/testing/applying';
import { unnamedInLog } from '@server/testing/log-words';
import { openBooks } from '@server/testing/test-books';
import { startTestServer, useTestServer } from '@server/testing/test-server';
import { addCompany } from '@server/testing/test-company';
import { startTwilio } from '@server/testing/twilio';

const twilio = await startTwilio();
afterAll(() => twilio.stop());
const server = useTestServer({ env: twilio.env });
let books;
let serial = 0;
const newMobile = () => `0805555${String(++serial).padStart(4, '0')}`;
const wrong = (code) => (code === '000000' ? '000001' : '000000');
beforeEach(async () => {
  books = await openBooks(server);
  server.setClock('2026-10-01 10:00');
});

async function askForCode(mobile, phone = server.visitor()) {
  const { token } = await phone.data(api.sendSignInCode, { mobile });
  return { phone, token, code: await twilio.nextCode(mobile) };
}

async function prove(mobile) {
  const { phone, ...typed } = await askForCode(mobile);
  return { phone, ...(await phone.data(api.proveNumber, typed)) };
}

/** A contractor on paper, with a contract for a user born on each date. */
async function onPaper(mobile, ...birthdays) {
  const signer = await books.company.insert('people', {
    code: `S${++serial}`,
    name: '山田 一郎',
    name_key: '山田一郎',
    kana_key: '',
    mobile,
  });
  const ids = [];
  for (const birthday of birthdays) {
    const { id, user_id } = await books.addStay({ A: ['2026-09-01'] });
    await server.db
      .updateTable('contracts')
      .set({ contractor_user_id: signer.id })
      .where('id', '=', id)
      .execute();
    await server.db.updateTable('people').set({ birthday }).where('id', '=', user_id).execute();
    ids.push(id);
  }
  return ids;
}

async function claimed(mobile, ...birthdays) {
  const { phone, ticket } = await prove(mobile);
  await phone.call(api.claimAccount, { ticket, birthdays });
  return phone;
}

async function sees(phone, id) {
  const { status } = await phone.send(getOwnContract, { id });
  expect([200, 404]).toContain(status);
  return status === 200;
}

describe('a code', () => {
  it('is stored hashed, suits autofill, and works once when two requests race', async () => {
    const mobile = newMobile();
    const { phone, token, code } = await askForCode(mobile);
    expect(twilio.messages.at(-1).Body).toMatch(new RegExp(`\\n@127.0.0.1 #${code}$`));
    const stored = await server.db.selectFrom('sms_codes').selectAll().where('mobile', '=', mobile).execute();
    expect(stored.flatMap(Object.values).filter((value) => [code, token].includes(value))).toEqual([]);

    const answers = await Promise.all([1, 2, 3].map(() => phone.send(api.proveNumber, { token, code })));
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 422, 422]);
  });

  it('dies after five tries or ten minutes, and a new one replaces it', async () => {
    const mobile = newMobile();
    const { phone, token, code } = await askForCode(mobile);
    const attempt = async (typed) =>
      (await phone.send(api.proveNumber, { token, code: typed })).body.errors?.code[0];
    expect(await attempt(wrong(code))).toContain('あと4回');
    await Promise.all([1, 2, 3, 4].map(() => attempt(wrong(code))));
    expect(await attempt(code)).toContain('もう使えません');

    await phone.call(resendSmsCode, { token });
    const second = await twilio.nextCode(mobile);
    server.setClock('2026-10-01 10:10');
    expect(await attempt(second)).toContain('もう使えません');

    await phone.call(resendSmsCode, { token });
    const third = await twilio.nextCode(mobile);
    server.setClock('2026-10-01 10:19');
    expect(await attempt(third.replace(/\d/g, (digit) => '０１２３４５６７８９'[digit]))).toBeUndefined();
  });

  it("works only while it is its number's newest, and not after a new password", async () => {
    const mobile = newMobile();
    await onPaper(mobile, '1940-03-05');
    await claimed(mobile, '1940-03-05');
    const spend = async ({ phone, ...typed }) => (await phone.send(api.proveNumber, typed)).status;
    const signIn = ({ phone, ticket }) =>
      phone.send(api.signInWithTicket, { ticket, company_id: books.company.id });

    const [a, b] = [await askForCode(mobile), await askForCode(mobile)];
    expect(await spend(a)).toBe(422);
    const early = {
      phone: b.phone,
      ...(await b.phone.data(api.proveNumber, { token: b.token, code: b.code })),
    };
    const owner = await prove(mobile);
    expect((await signIn(early)).status).toBe(422);
    expect((await signIn(owner)).status).toBe(200);

    server.setClock('2026-10-01 11:01');
    const again = await prove(mobile);
    await signIn(again);
    const [ticket, code] = [await prove(mobile), await askForCode(mobile)];
    await again.phone.call(api.setFamilyPassword, { new_password: 'a-new-password' });
    expect(await spend(code)).toBe(422);
    expect((await signIn(ticket)).status).toBe(422);

    // The page of a dead code can still ask for another.
    await a.phone.call(resendSmsCode, { token: a.token });
    expect(await spend({ ...a, code: await twilio.nextCode(mobile) })).toBe(200);
  });

  it('is answered alike for a known number and an unknown one, five times an hour and ten a day', async () => {
    const [known, unknown] = [newMobile(), newMobile()];
    await onPaper(known, '1940-03-05');
    const phone = server.visitor();
    for (const mobile of [known, unknown]) {
      const statuses = [];
      for (const hour of [10, 12, 14]) {
        server.setClock(`2026-10-01 ${hour}:00`);
        for (let count = 0; count < 6; count++)
          statuses.push((await phone.send(api.sendSignInCode, { mobile })).status);
      }
      expect(statuses.join(' ')).toBe(`${'200 200 200 200 200 429 '.repeat(2)}429 429 429 429 429 429`);
    }
    server.setClock('2026-10-03');
    const shown = async (mobile) => ({
      ...(await phone.data(getSmsCode, await phone.data(api.sendSignInCode, { mobile }))),
      ending: '',
    });
    expect(await shown(known)).toEqual(await shown(unknown));
  });

  it('is refused with the number to ring when there is no provider, and past the daily cap', async () => {
    const [off, capped] = [
      await startTestServer(),
      await startTestServer({ env: { ...twilio.env, HIYORI_SMS_CODES_PER_DAY: '1' } }),
    ];
    const ask = (at) => at.visitor().send(api.sendSignInCode, { mobile: newMobile() });
    for (const each of [off, capped]) await addCompany(each);
    await off.db.updateTable('company_masters').set({ phone: '0312345678' }).execute();
    expect((await ask(off)).body.message).toContain('03-1234-5678');
    expect([(await ask(capped)).status, (await ask(capped)).status]).toEqual([200, 429]);
    await Promise.all([off.stop(), capped.stop()]);
  });
});

describe('an account', () => {
  it("is claimed with each user's birthday, in few guesses, and then takes a password", async () => {
    const mobile = newMobile();
    const [mother, father] = await onPaper(mobile, '1940-03-05', '1938-12-01');
    const { phone, ticket, ...proof } = await prove(mobile);
    expect(proof).toEqual({ companies: [], birthdays: 2, lacks_birthday: false });
    for (const birthdays of [['1940-03-05'], ['1940-03-05', '1938-12-02', '1938-12-01']])
      expect((await phone.send(api.claimAccount, { ticket, birthdays })).status).toBe(422);

    await phone.call(api.claimAccount, { ticket, birthdays: ['昭和13年12月1日', 'S15.3.5'] });
    expect([await sees(phone, mother), await sees(phone, father)]).toEqual([true, true]);
    expect((await phone.send(api.signInWithTicket, { ticket, company_id: books.company.id })).status).toBe(
      422,
    );

    const credentials = { type: 'user', login: mobile, password: 'a-new-password' };
    await phone.call(api.setFamilyPassword, { new_password: credentials.password });
    await phone.call(logIn, credentials);
    expect((await phone.send(api.setFamilyPassword, { new_password: 'another-password' })).status).toBe(403);
    expect(await unnamedInLog(server.db)).toEqual([]);
  });

  it('cannot be claimed by guessing, nor without a birthday on file', async () => {
    const [guessed, bare] = [newMobile(), newMobile()];
    await onPaper(guessed, '1940-03-06');
    const { phone, ticket } = await prove(guessed);
    const statuses = [];
    for (const day of [1, 2, 3, 4, 5, 6])
      statuses.push((await phone.send(api.claimAccount, { ticket, birthdays: [`1940-03-0${day}`] })).status);
    expect(statuses).toEqual([422, 422, 422, 422, 422, 429]);

    await onPaper(bare, null);
    const proof = await prove(bare);
    expect(proof).toMatchObject({ birthdays: 0, lacks_birthday: true });
    expect(
      (await proof.phone.send(api.claimAccount, { ticket: proof.ticket, birthdays: [null] })).status,
    ).toBe(422);
  });

  it('takes in a second paper record, and opens only in its own company', async () => {
    const mobile = newMobile();
    const [first] = await onPaper(mobile, '1940-03-05');
    await claimed(mobile, '1940-03-05');
    const [second] = await onPaper(mobile, '1938-12-01');
    const phone = await claimed(mobile, '1938-12-01');
    expect([await sees(phone, first), await sees(phone, second)]).toEqual([true, true]);

    const { ticket, birthdays } = await prove(mobile);
    expect(birthdays).toBe(0);
    expect(
      (await phone.send(api.signInWithTicket, { ticket, company_id: (await addCompany(server)).id })).status,
    ).toBe(404);
    await phone.call(api.signInWithTicket, { ticket, company_id: books.company.id });
  });

  async function applyFirst(mobile, signer) {
    const flow = await applyingAt(server, twilio, books.company);
    const family = await flow.prove(await flow.draft({ mobile }));
    await family.phone.call(createContractor, { id: family.id, ...SON, ...signer });
    return { ...family, ...(await family.phone.data(submitApplication, await flow.agree(family))) };
  }
  const signs = async (phone, id) => (await phone.data(getOwnContract, { id })).signed;

  it('is the contractor of her paper contract too, though she applied by QR before claiming it', async () => {
    const mobile = newMobile();
    const [paper] = await onPaper(mobile, '1938-12-01');
    const applied = await applyFirst(mobile, { name: '山田　一郎' });
    expect((await applied.phone.data(api.getFamilyAccount)).can_claim).toBe(true);
    await claimed(mobile, '1938-12-01');
    expect([await signs(applied.phone, paper), await signs(applied.phone, applied.id)]).toEqual([true, true]);
    expect((await applied.phone.data(api.getFamilyAccount)).can_claim).toBe(false);
    expect(await unnamedInLog(server.db)).toEqual([]);
  });

  it('only views a paper contract in another name, and takes it over if the name turns out to be hers', async () => {
    const mobile = newMobile();
    const [paper] = await onPaper(mobile, '1938-12-01');
    await applyFirst(mobile, {});
    expect(await signs(await claimed(mobile, '1938-12-01'), paper)).toBe(false);
    await server.db
      .updateTable('people')
      .set({ name_key: '山田一郎' })
      .where('mobile', '=', mobile)
      .execute();
    expect(await signs(await claimed(mobile, '1938-12-01'), paper)).toBe(true);
  });

  it('is claimed by a mobile number that was filed as the telephone', async () => {
    const mobile = newMobile();
    const [mother] = await onPaper(mobile, '1940-03-05');
    await server.db
      .updateTable('people')
      .set({ mobile: null, phone: mobile })
      .where('mobile', '=', mobile)
      .execute();
    expect(await signs(await claimed(mobile, '1940-03-05'), mother)).toBe(true);
    expect(
      await server.db.selectFrom('people').select('phone').where('mobile', '=', mobile).execute(),
    ).toEqual([{ phone: null }]);
  });

  it('closes when head office changes the number, and is claimed again with the new one', async () => {
    const [lost, next] = [newMobile(), newMobile()];
    const [mother] = await onPaper(lost, '1940-03-05');
    const old = await claimed(lost, '1940-03-05');
    const id = (await old.call(getAuthContractor)).person_id;
    await books.moveTo('2026-10-01');
    await books.admin.call(updatePerson, {
      id,
      version: 1,
      name: '山田 一郎',
      kana: 'ヤマダ イチロウ',
      mobile: next,
    });
    expect((await old.send(getAuthContractor)).status).toBe(401);
    expect(await prove(lost)).toMatchObject({ companies: [], birthdays: 0 });
    expect(await sees(await claimed(next, '1940-03-05'), mother)).toBe(true);
  });

  it('moves to a new number only from a fresh login, and tells the old one', async () => {
    const [mobile, next] = [newMobile(), newMobile()];
    const created = await prove(mobile);
    const old = created.phone;
    const { company_id } = await old.data(api.createAccount, {
      ticket: created.ticket,
      name: '鈴木 花',
      kana: 'すずき はな',
    });
    server.setClock('2026-10-01 10:15');
    expect((await old.send(api.requestMobileChange, { mobile: next })).status).toBe(403);

    const { phone, ticket } = await prove(mobile);
    await phone.call(api.signInWithTicket, { ticket, company_id });
    const { token } = await phone.data(api.requestMobileChange, { mobile: next });
    const typed = { token, code: await twilio.nextCode(next) };
    expect((await phone.send(api.proveNumber, typed)).status).toBe(422);
    await phone.call(api.changeMobile, typed);
    expect(await twilio.next(mobile)).toContain('変更されました');
    expect((await old.send(getAuthContractor)).status).toBe(401);
    expect([(await prove(mobile)).companies.length, (await prove(next)).companies.length]).toEqual([0, 1]);
  });
});

it('lets a relative see only what was shared, until it is withdrawn or the contractor changes', async () => {
  const [mobile, sister] = [newMobile(), newMobile()];
  const [mother, father] = await onPaper(mobile, '1940-03-05', '1938-12-01');
  const signer = await claimed(mobile, '1940-03-05', '1938-12-01');
  const invite = async () => {
    await signer.call(api.inviteRelative, { name: '妹', mobile: sister, contract_ids: [mother] });
    expect(await twilio.next(sister)).toMatch(/^(?!.*(さくら|山田|妹)).*\/account\/create$/s);
  };
  await invite();
  server.setClock('2026-10-08 10:00');
  expect((await prove(sister)).birthdays).toBe(0);

  await invite();
  const relative = await claimed(sister, '1940-03-05');
  expect([await sees(relative, mother), await sees(relative, father)]).toEqual([true, false]);
  expect(
    (await relative.send(api.inviteRelative, { name: '他人', mobile: newMobile(), contract_ids: [mother] }))
      .status,
  ).toBe(422);
  const { relatives } = await signer.data(api.listRelatives);
  expect(relatives).toMatchObject([{ status: 'joined' }]);
  await signer.call(api.removeRelative, relatives[0]);
  expect(await sees(relative, mother)).toBe(false);

  await invite();
  await claimed(sister, '1940-03-05');
  expect(await sees(relative, mother)).toBe(true);
  await server.db
    .updateTable('contracts')
    .set((eb) => ({ contractor_user_id: eb.ref('user_id') }))
    .where('id', '=', mother)
    .execute();
  expect(await sees(relative, mother)).toBe(false);
});

it('leaves a relative what she has when she is invited for a second parent', async () => {
  const [mobile, sister] = [newMobile(), newMobile()];
  const [mother, father] = await onPaper(mobile, '1940-03-05', '1938-12-01');
  const signer = await claimed(mobile, '1940-03-05', '1938-12-01');
  const invite = (...contract_ids) =>
    signer.send(api.inviteRelative, { name: '妹', mobile: sister, contract_ids });
  await invite(mother);
  await twilio.next(sister);
  const relative = await claimed(sister, '1940-03-05');
  expect((await invite(mother)).status).toBe(422);
  await invite(mother, father);
  await twilio.next(sister);
  expect([await sees(relative, mother), await sees(relative, father)]).toEqual([true, false]);

  await claimed(sister, '1938-12-01');
  const { contracts, relatives } = await signer.data(api.listRelatives);
  const { message } = await signer.call(api.removeRelative, relatives[1]);
  expect(message).toContain(contracts.find(({ id }) => id === father).user_name);
  expect([await sees(relative, mother), await sees(relative, father)]).toEqual([true, false]);
});
