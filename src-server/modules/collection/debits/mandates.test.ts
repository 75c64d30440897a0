import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import * as api from '@shared/api/collection/debits';
import { flagReturned } from '@shared/api/collection/mailing';
import * as own from '@shared/api/families/own-mandates';
import { getOwnContract, joinBills, splitBills, updateOwnBilling } from '@shared/api/families/personal';
import { logIn } from '@shared/api/office/access';
import { monthsBetween } from '@shared/japanese/calendar';
import { relocateUser } from '@shared/api/stays/relocations';
import { PaymentType } from '@shared/enums/billing';
import { BillRecipient, ProcessStatus } from '@shared/enums/contracts';
import { Role } from '@shared/enums/roles';
import { readDebitResults } from '@server/adapters/zengin/debit-file';
import { bankOf, debitResultOf } from '@server/testing/bank-files';
import { csv, importingCompany } from '@server/testing/importing';
import { unnamedInLog } from '@server/testing/log-words';
import { hasPoppler, pagesOf, wordsOf } from '@server/testing/pdf-text';
import { openBooks } from '@server/testing/test-books';
import { useTestServer } from '@server/testing/test-server';

const server = useTestServer();
const RUNNING = { A: ['2026-10-01'] };
const ACCOUNT = {
  bank_code: '0001',
  branch_code: '001',
  account_type: 1,
  account_number: '9876543',
  holder: 'サトウ ハナコ',
};
const ELSEWHERE = {
  bill_recipient: BillRecipient.other,
  recipient_name: '別人',
  recipient_address: '東京都港区芝1-1',
};

let books;
let bank;
beforeEach(async () => {
  books = await openBooks(server, {
    postal_code: '1050014',
    address: '東京都港区芝9-9',
    phone: '0312345678',
  });
  bank = bankOf(books);
  await bank.setUp();
});
afterEach(async () => {
  await books.expectSound();
  expect(await unnamedInLog(server.db)).toEqual([]);
});

const listed = (filters = {}) => books.admin.data(api.mandates.page, { sort: 'contract_no', ...filters });
const rowOf = async ({ payer_id }) => (await listed()).find((row) => row.payer_id === payer_id);
const record = ({ payer_id: id, version }, move, more) =>
  books.admin.data(api.recordMandateStep, { payers: [{ id, version }], move, ...more });
const move = async (stay, ...rest) => record(await rowOf(stay), ...rest);
const phoneOf = ({ contractor_user_id: person_id }) => books.company.signIn(Role.Contractor, { person_id });
const versioned = async (phone, { id }) => ({
  id,
  version: (await phone.data(getOwnContract, { id })).version,
});
const giveAccount = async (phone, stay, account = ACCOUNT) =>
  phone.call(updateOwnBilling, {
    ...(await versioned(phone, stay)),
    payment_type: PaymentType.debit,
    bill_recipient: BillRecipient.contractor,
    account,
  });
/** Each line of a request, as its 新規コード, 顧客番号 and amount. */
const linesOf = ({ file }) =>
  readDebitResults(debitResultOf(file)).map(({ line, customer_no, amount }) => [
    Number(file.toString('latin1').split('\r\n')[line - 1][90]),
    customer_no,
    amount,
  ]);
async function debit(month, on, codeOf) {
  await books.close(month);
  const request = await bank.request(month, on);
  await books.moveTo(on);
  await bank.takeIn(debitResultOf(request.file, codeOf));
  return linesOf(request);
}

describe("a mandate's form", () => {
  it('goes from the post to the bank, back with a fault, and through, with its dates', async () => {
    const stay = await books.addStay(RUNNING);
    const phone = await phoneOf(stay);
    await giveAccount(phone, stay);
    expect(await listed({ work: 'to_post' })).toMatchObject([
      { step: 'to_send', since: '2026-11-05', stalled: false },
    ]);

    await move(stay, 'sent');
    expect(await listed({ work: 'to_post' })).toEqual([]);
    expect(await phone.data(own.getOwnMandates)).toMatchObject([
      { step: 'sent', sent_on: '2026-11-05', contract_ids: [stay.id] },
    ]);
    await books.moveTo('2026-11-26');
    expect(await listed({ work: 'stalled' })).toEqual([]);
    await books.moveTo('2026-11-27');
    expect(await listed({ work: 'stalled' })).toMatchObject([{ step: 'sent', stalled: true }]);

    expect((await move(stay, 'returned', { on: '2026-11-04' })).refused[0].why).toContain('より前');
    await expect(move(stay, 'returned', { on: '2026-11-28' })).rejects.toThrow();
    await move(stay, 'returned', { on: '2026-11-25' });
    await move(stay, 'at_bank');
    await expect(move(stay, 'rejected')).rejects.toThrow();
    await move(stay, 'rejected', { reason: '印鑑相違' });
    expect(await listed({ work: 'to_post' })).toMatchObject([
      { state: 'requested', step: 'rejected', rejection: '印鑑相違' },
    ]);

    await move(stay, 'sent');
    await move(stay, 'approved');
    expect(await rowOf(stay)).toMatchObject({
      state: 'active',
      step: null,
      since: '2026-11-27',
      rejection: null,
    });
    expect((await move(stay, 'sent')).done).toEqual([]);
  });

  it('starts again for another account, and the old form cannot approve that', async () => {
    const stay = await books.addStay(RUNNING);
    const phone = await phoneOf(stay);
    await giveAccount(phone, stay);
    await move(stay, 'at_bank');
    await giveAccount(phone, stay);
    const seen = await rowOf(stay);
    expect(seen.step).toBe('at_bank');

    await giveAccount(phone, stay, { ...ACCOUNT, account_number: '1111111' });
    expect((await record(seen, 'approved')).refused).toHaveLength(1);
    const payers = [{ id: seen.payer_id, version: seen.version }];
    expect((await books.admin.data(api.setMandateStatus, { payers, status: 'active' })).refused).toHaveLength(
      1,
    );
    expect(await rowOf(stay)).toMatchObject({ step: 'to_send', customer_no: seen.customer_no });
  });

  it('is found again by what it says', async () => {
    const stay = await bank.addDebitStay(RUNNING, { holder: 'タカハシ ジロウ' }, { name: '遠藤 トメ' });
    await bank.addDebitStay(RUNNING);
    const { customer_no } = await rowOf(stay);
    for (const q of [customer_no, customer_no.slice(-4), 'タカハシ', '遠藤'])
      expect(await listed({ q }), q).toMatchObject([{ id: stay.id }]);
  });

  it('is posted only to those who need it', async () => {
    const requested = { status: 'requested' };
    const needed = await bank.addDebitStay(RUNNING, requested);
    await bank.addDebitStay({ A: ['2026-10-01', '2026-10-10'] }, requested);
    await bank.addDebitStay(RUNNING, requested, { process_status: ProcessStatus.received });
    await bank.addDebitStay(RUNNING, requested, { payment_type: PaymentType.store });
    const unplaced = await bank.addDebitStay(RUNNING, requested, { address: null });
    expect(await listed({ work: 'to_post' })).toMatchObject([{ id: needed.id }]);
    expect(await listed({ work: 'stalled' })).toMatchObject([{ id: needed.id }, { id: unplaced.id }]);
  });

  it('is not posted to an address that mail came back from', async () => {
    const stay = await bank.addDebitStay(RUNNING, { status: 'requested' });
    const [{ number }] = await books.close('2026-10');
    await books.admin.call(flagReturned, { number, returned_on: '2026-11-05' });
    expect(await listed({ work: 'to_post' })).toEqual([]);
    expect(await listed({ work: 'stalled' })).toMatchObject([{ id: stay.id }]);
  });

  it.runIf(hasPoppler)('goes to the contractor of one bill, wherever the bill goes', async () => {
    const first = await bank.addDebitStay(RUNNING, { status: 'requested' }, ELSEWHERE);
    await books.addStay(RUNNING, { contractor_user_id: first.user_id });
    const phone = await phoneOf(first);
    await phone.call(joinBills, await versioned(phone, first));
    const [{ payer_id }] = await listed({ work: 'to_post' });
    const [cover] = pagesOf(await books.admin.call(api.printMandateForms, { payer_ids: [payer_id] }));
    expect(cover).toMatch(/札幌市.*佐藤花子様/);
  });

  it('has its holder corrected on every copy', async () => {
    const first = await bank.addDebitStay(RUNNING, { ...ACCOUNT, status: 'requested' });
    const second = await books.addStay(RUNNING, { contractor_user_id: first.user_id });
    const phone = await phoneOf(first);
    await phone.call(joinBills, await versioned(phone, first));
    await phone.call(splitBills, await versioned(phone, first));
    await move(first, 'rejected', { reason: '名義相違' });
    await giveAccount(phone, second, { ...ACCOUNT, holder: 'サトウ ハナ' });
    expect(await listed({ work: 'to_post' })).toMatchObject([{ holder: 'サトウ ハナ', step: 'to_send' }]);
  });

  it.runIf(hasPoppler)(
    'is filled for a bank and for ゆうちょ, with only an address in the window',
    async () => {
      const stays = [
        await bank.addDebitStay(RUNNING, { ...ACCOUNT, status: 'requested' }, ELSEWHERE),
        await bank.addDebitStay(RUNNING, {
          bank_code: '9900',
          branch_code: '14030',
          account_number: '12345671',
          status: 'requested',
        }),
      ];
      await move(stays[1], 'rejected', { reason: '印鑑が不鮮明' });
      const pdf = await books.admin.call(api.printMandateForms, {
        payer_ids: stays.map(({ payer_id }) => payer_id),
      });
      const pages = pagesOf(pdf);
      expect(pages).toHaveLength(4);
      expect(pages[0]).toMatch(/札幌市.*佐藤花子様/);
      for (const text of [
        'みずほ銀行',
        '0012345678',
        (await rowOf(stays[0])).customer_no,
        '9876543',
        '毎月27日',
        '捨印',
        '不備返却',
      ])
        expect(pages[1]).toContain(text);
      expect(pages[2]).toContain('印鑑が不鮮明');
      expect(pages[3]).toMatch(/記号14030.*12345671/);
      expect(pages.join()).not.toMatch(new RegExp(`別人|${books.company.facility.name}`));
      expect(
        Math.max(
          ...wordsOf(pdf)
            .flat()
            .map(({ bottom }) => bottom),
        ),
      ).toBeLessThan(285);
      expect((await rowOf(stays[0])).step).toBe('to_send');
    },
  );

  it.runIf(hasPoppler)(
    'can be printed by its contractor, without the whole number, and by no relative',
    async () => {
      const stay = await bank.addDebitStay(RUNNING, { ...ACCOUNT, status: 'requested' });
      const [phone, id] = [await phoneOf(stay), stay.payer_id];
      const [, form] = pagesOf(await phone.call(own.printOwnMandateForm, { id }));
      expect(form).toContain('（右づめ）543');
      expect(await listed({ work: 'to_post' })).toEqual([]);
      await phone.call(own.askForMandateForm, { id });
      expect(await listed({ work: 'to_post' })).toHaveLength(1);

      const other = await books.addStay(RUNNING);
      await books.company.insert('relatives', {
        contract_id: stay.id,
        invited_by: stay.user_id,
        person_id: other.user_id,
        name: '次男',
        mobile: '09000000001',
        expires_at: new Date(0),
      });
      const relative = await phoneOf(other);
      expect(await relative.data(own.getOwnMandates)).toEqual([]);
      for (const endpoint of [own.printOwnMandateForm, own.askForMandateForm])
        expect((await relative.send(endpoint, { id })).status).toBe(403);

      await move(stay, 'returned');
      expect((await phone.send(own.askForMandateForm, { id })).status).toBe(409);
    },
  );
});

describe('顧客番号', () => {
  it('stays from month to month and through a change of account', async () => {
    const stay = await bank.addDebitStay(RUNNING);
    const { customer_no } = await rowOf(stay);
    expect(await debit('2026-10', '2026-11-27')).toEqual([[1, customer_no, 17_050]]);
    expect(await debit('2026-11', '2026-12-28')).toEqual([[0, customer_no, 16_500]]);
    await giveAccount(await phoneOf(stay), stay);
    await move(stay, 'approved');
    expect(await debit('2026-12', '2027-01-27')).toEqual([[2, customer_no, 17_050]]);
  });

  it('is one mandate to the bank through one bill and back, with one line for all its invoices', async () => {
    const first = await bank.addDebitStay(RUNNING, { status: 'requested' });
    const second = await books.addStay(RUNNING, { contractor_user_id: first.user_id });
    const { customer_no } = await rowOf(first);
    await move(first, 'sent');
    const account = await books.company.addAccount(Role.Contractor, { person_id: first.user_id });
    const phone = server.visitor();
    await phone.call(logIn, account.credentials);
    await phone.call(joinBills, await versioned(phone, first));
    expect(await phone.data(own.getOwnMandates)).toMatchObject([{ step: 'sent' }]);
    await phone.call(splitBills, await versioned(phone, first));
    await move(second, 'to_send');
    expect(await listed({ work: 'to_post' })).toHaveLength(1);
    await move(second, 'approved');

    expect(await debit('2026-10', '2026-11-27')).toEqual([[1, customer_no, 34_100]]);
    expect(await books.admin.data(api.debitItems.page)).toMatchObject([
      { amount: 17_050, remaining: 0 },
      { amount: 17_050, remaining: 0 },
    ]);
    expect(await books.admin.data(api.debitRequests.page)).toMatchObject([{ count: 1, total: 34_100 }]);

    await phone.call(logIn, account.credentials);
    await giveAccount(phone, second);
    expect((await rowOf(second)).customer_no).not.toBe(customer_no);
    expect(await rowOf(first)).toMatchObject({ state: 'active', customer_no });
  });

  it('follows a relocation', async () => {
    const stay = await bank.addDebitStay(RUNNING);
    const { customer_no } = await rowOf(stay);
    await debit('2026-10', '2026-11-27');
    const { id: customer_id } = await books.company.addFacility();
    await books.admin.call(relocateUser, {
      id: stay.id,
      customer_id,
      start_on: '2026-11-20',
      plan_id: books.company.menus.A,
    });
    expect(await debit('2026-11', '2026-12-28')).toEqual([[0, customer_no, 17_050]]);
    expect((await books.admin.data(api.debitItems.page)).map(({ remaining }) => remaining)).toEqual([
      0, 0, 0,
    ]);
  });

  it('tells two requests of one day apart, and refuses a second that could not be', async () => {
    await bank.addDebitStay(RUNNING);
    for (const month of ['2026-10', '2026-11', '2026-12']) await books.close(month);
    const october = await bank.request('2026-10', '2027-01-27');
    const november = await bank.request('2026-11', '2027-01-27');
    expect(
      (await books.admin.send(api.requestDebits, { month: '2026-12', debit_on: '2027-01-27' })).status,
    ).toBe(422);
    await bank.takeIn(debitResultOf(november.file, () => '1'));
    await bank.takeIn(debitResultOf(october.file));
    expect(await books.admin.data(api.debitItems.page, { sort: 'request' })).toMatchObject([
      { amount: 17_050, status: 'collected' },
      { amount: 16_500, status: 'failed' },
    ]);
  });

  it('comes from an earlier system, whose debits it continues', async () => {
    const office = await importingCompany(server);
    await office.company.addFacility({ code: 'OLD' });
    const file = (number) =>
      csv(
        'c.csv',
        '契約番号,施設コード,利用者氏名,利用者カナ,メニューコード,開始日,支払方法,銀行コード,支店コード,預金種目,口座番号,口座名義,振替顧客番号',
        `K1,OLD,服部 純平,ハットリ ジュンペイ,A,2026-10-01,口座振替,0001,001,普通,1234567,ハットリ,${number}`,
      );
    await office.admin.call(api.saveDebitSettings, await books.admin.data(api.getDebitSettings));
    await office.load(file('4711'));
    const before = await office.snapshot();
    await office.load(file('4711'));
    await office.load(file(''));
    expect(await office.snapshot()).toEqual(before);
    expect(await office.errorsOf(file('1.23457E+19'))).toMatchObject([
      [2, '振替顧客番号', expect.any(String)],
    ]);
    expect(JSON.stringify((await office.check(file('12345678901234500000'))).notices)).toContain('丸めて');
    await office.close('2026-10');
    expect(linesOf(await bankOf(office).request('2026-10', '2026-11-27'))).toEqual([
      [0, '4711'.padStart(20, '0'), 17_050],
    ]);
  });
});

describe('a result that says there is no mandate', () => {
  it('asks for the form again, unless the account has been replaced since', async () => {
    const stays = [];
    for (let count = 0; count < 4; count++) stays.push(await bank.addDebitStay(RUNNING));
    await books.close('2026-10');
    const { file } = await bank.request('2026-10', '2026-11-27');
    await giveAccount(await phoneOf(stays[3]), stays[3]);
    await move(stays[3], 'approved');
    await books.moveTo('2026-11-30');
    const result = debitResultOf(file, ({ index }) => '1244'[index]);
    await bank.takeIn(result);
    expect((await listed()).map(({ state, step }) => step ?? state)).toEqual([
      'active',
      'rejected',
      'rejected',
      'active',
    ]);

    await move(stays[2], 'approved');
    await bank.takeIn(result);
    expect((await debit('2026-11', '2026-12-28')).map(([code]) => code)).toEqual([0, 1, 1]);
  });
});

it("says when a result is the very file that answered last year's request", async () => {
  await bank.addDebitStay({ A: ['2026-09-01'] });
  await books.close('2026-09');
  await bank.takeIn(debitResultOf((await bank.request('2026-09', '2026-10-27')).file));
  await books.close('2026-10');
  const result = debitResultOf((await bank.request('2026-10', '2026-11-26')).file);
  await books.moveTo('2026-11-30');
  expect((await bank.takeIn(result)).notices).toEqual([]);

  for (const month of monthsBetween('2026-11', '2027-10')) await books.close(month);
  await bank.request('2027-10', '2027-11-26');
  await books.moveTo('2027-11-30');
  expect((await bank.check(result)).notices).toMatchObject([
    { message: expect.stringContaining('2026/11/30に取り込んだファイルと同じ内容') },
  ]);
});
