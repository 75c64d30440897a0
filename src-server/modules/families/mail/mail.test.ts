import { afterAll, beforeEach, expect, it, vi } from 'vitest';
import { createPayer, getPayer, updatePayer } from '@shared/api/billing/payers';
import * as api from '@shared/api/families/mail';
import { mergePeople, previewMerge } from '@shared/api/stays/collation';
import { changeContractor } from '@shared/api/stays/contracts';
import { BillRecipient } from '@shared/enums/contracts';
import { PayerType } from '@shared/enums/payers';
import { Relationship } from '@shared/enums/people';
import { Role } from '@shared/enums/roles';
import { provedAddress } from '@server/core/payer-mail';
import { closeFamilyAccount } from '@server/modules/office/access/close-family-account';
import { eventually } from '@server/testing/eventually';
import { unnamedInLog } from '@server/testing/log-words';
import { startMailServer } from '@server/testing/mail-server';
import { proofToken, proveAddress } from '@server/testing/proved-mail';
import { openBooks } from '@server/testing/test-books';
import { useTestServer } from '@server/testing/test-server';

const smtp = await startMailServer();
afterAll(() => smtp.stop());
const server = useTestServer({ env: smtp.env });

let books;
let stay;
let serial = 0;
const newAddress = () => `to${++serial}@example.test`;
beforeEach(async () => {
  vi.spyOn(server.app.log, 'warn').mockImplementation(() => undefined);
  books = await openBooks(server);
  stay = await books.addStay({ A: ['2026-10-22'] });
});

const signIn = ({ user_id } = stay) => books.company.signIn(Role.Contractor, { person_id: user_id });
const enter = async (payer_id, address = newAddress()) =>
  proveAddress(server, smtp, books.admin, address, payer_id).then(() => address);
async function mailedAt(id = stay.payer_id) {
  const query = server.db.selectFrom('payers').select(provedAddress('payers.id').as('address'));
  return (await query.where('id', '=', id).executeTakeFirst()).address;
}

it('uses an address only once both the link and the number are given, and tells a stranger nothing', async () => {
  const [family, stranger, address] = [await signIn(), server.visitor(), newAddress()];
  await family.call(api.requestOwnMail, { address });
  const token = await proofToken(smtp, address);
  const { code } = (await family.data(api.getOwnMail)).pending;
  expect(JSON.stringify(smtp.mailTo(address))).not.toMatch(new RegExp(`佐藤|${code}|${stay.contract_no}\\b`));
  expect(await stranger.data(api.checkMailLink, { token })).toEqual({
    company_id: books.company.id,
    company_name: expect.any(String),
    needs_code: true,
  });
  const another = await signIn(await books.addStay({}));
  for (const client of [stranger, another, books.admin])
    expect((await client.send(api.proveMail, { token })).status).toBe(422);
  expect(await mailedAt()).toBeNull();

  await stranger.call(api.proveMail, { token, code });
  expect(await mailedAt()).toBe(address);
  expect((await stranger.send(api.proveMail, { token, code })).status).toBe(409);
  expect(await unnamedInLog(server.db)).toEqual([]);
});

it('ends a link after five guesses, a week or a newer one, and sends five a day', async () => {
  const [visitor, address, id] = [server.visitor(), newAddress(), stay.payer_id];
  let sent = 0;
  async function ask() {
    await books.admin.call(api.requestPayerMail, { id, address });
    const { code } = (await books.admin.data(api.getPayerMail, { id })).pending;
    return { token: await proofToken(smtp, address, ++sent), code };
  }
  const answerTo = async (given) => (await visitor.send(api.proveMail, given)).status;
  const guessed = await ask();
  const wrong = { ...guessed, code: guessed.code === '000000' ? '000001' : '000000' };
  await Promise.all(Array.from({ length: 8 }, () => answerTo(wrong)));
  expect(await answerTo(guessed)).toBe(409);
  expect((await books.admin.data(api.getPayerMail, { id })).pending.state).toBe('lapsed');

  const [replaced, , , last] = [await ask(), await ask(), await ask(), await ask()];
  expect(await answerTo(replaced)).toBe(409);
  expect((await books.admin.send(api.requestPayerMail, { id, address })).status).toBe(429);
  server.setClock('2026-11-12');
  expect(await answerTo(last)).toBe(409);
  expect(await mailedAt()).toBeNull();
});

it('keeps the old address until the new one is proved, and then tells it', async () => {
  const [family, old, mistyped, next] = [await signIn(), newAddress(), newAddress(), newAddress()];
  await proveAddress(server, smtp, family, old);
  smtp.refusals.set(mistyped, 550);
  await family.call(api.requestOwnMail, { address: mistyped });
  await eventually(async () => expect((await family.data(api.getOwnMail)).pending.state).toBe('refused'));
  await family.call(api.requestOwnMail, { address: next });
  expect(await mailedAt()).toBe(old);

  // The family that asked needs no number.
  await family.call(api.proveMail, { token: await proofToken(smtp, next) });
  expect(await mailedAt()).toBe(next);
  await eventually(() => expect(smtp.mailTo(old).at(-1).subject).toContain('変更されました'));
  expect(smtp.mailTo(old).at(-1).text).not.toContain(next);
  expect((await books.admin.send(api.requestPayerMail, { id: stay.payer_id, address: old })).status).toBe(
    409,
  );
  await family.call(api.removeOwnMail, {});
  expect(await mailedAt()).toBeNull();
});

it('follows whoever reads the bill, through other recipients, a new contractor and a death', async () => {
  const own = await enter(stay.payer_id);
  await books.setBilling(stay, { bill_recipient: BillRecipient.user });
  expect(await mailedAt()).toBe(own);
  const other = (recipient_name) =>
    books.setBilling(stay, { bill_recipient: BillRecipient.other, recipient_name });
  await other('後見人 甲');
  expect(await mailedAt()).toBeNull();
  const guardians = await enter(stay.payer_id);
  expect(await mailedAt()).toBe(guardians);
  await other('後見人 乙');
  await other('後見人 甲');
  expect(await mailedAt()).toBeNull();

  const heir = await books.addStay({}, { name: '佐藤 一郎' });
  const heirs = await enter(heir.payer_id);
  const { version } = await server.db
    .selectFrom('contracts')
    .selectAll()
    .where('id', '=', stay.id)
    .executeTakeFirst();
  const relationship = Relationship.options.find(({ value }) => value !== Relationship.self).value;
  await books.admin.call(changeContractor, {
    ...{ id: stay.id, version, relationship, contractor_user_id: heir.user_id, reason: '交代' },
  });
  expect(await mailedAt()).toBe(heirs);
  await server.db
    .updateTable('people')
    .set({ died_on: '2026-11-01' })
    .where('id', '=', heir.user_id)
    .execute();
  expect(await mailedAt()).toBeNull();
});

it("goes with the account that gave it, and a merge leaves the kept record's", async () => {
  await proveAddress(server, smtp, await signIn(), newAddress());
  const account = server.db.selectFrom('accounts').select('id').where('person_id', '=', stay.user_id);
  await closeFamilyAccount({ db: server.db, now: server.app.clock() }, (await account.executeTakeFirst()).id);
  expect(await mailedAt()).toBeNull();

  const twin = await books.addStay({});
  const [kept] = [await enter(stay.payer_id), await enter(twin.payer_id)];
  const pair = { from_id: twin.user_id, to_id: stay.user_id };
  const { fingerprint } = await books.admin.data(previewMerge, pair);
  await books.admin.call(mergePeople, { ...pair, fingerprint, take: [], reason: '同一人物' });
  expect([await mailedAt(), await mailedAt(twin.payer_id)]).toEqual([kept, kept]);
});

it('lets an office stop its paper once it has an address, which goes if the payer is renamed', async () => {
  const fields = { name: '中央区福祉事務所', payer_type: PayerType.welfareOffice };
  const { id } = await books.admin.data(createPayer, fields);
  const current = async () => ({
    id,
    version: (await books.admin.data(getPayer, { id })).version,
    paperless: true,
  });
  expect((await books.admin.send(api.setPaperless, await current())).status).toBe(409);
  const address = await enter(id);
  await books.admin.call(api.setPaperless, await current());
  await books.admin.call(updatePayer, { ...fields, ...(await current()), note: '担当は保護課' });
  expect(await mailedAt(id)).toBe(address);
  await books.admin.call(updatePayer, { ...fields, ...(await current()), name: '北区福祉事務所' });
  expect(await mailedAt(id)).toBeNull();
});
