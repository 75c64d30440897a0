import { afterAll, beforeEach, describe, expect, it, vi } from 'vitest';
import { sendSignInCode } from '@shared/api/families/accounts';
import { discardHeld, getHolds, releaseHeld } from '@shared/api/office/outbox';
import { getSmsCode } from '@shared/api/office/sms-codes';
import { Role } from '@shared/enums/roles';
import { addDays } from '@shared/japanese/calendar';
import { withoutPhoneNumbers } from '@shared/wording/notice-text';
import { isSignedByTwilio } from '@server/adapters/sms';
import { runJob } from '@server/core/job';
import { eventually } from '@server/testing/eventually';
import { startMailServer } from '@server/testing/mail-server';
import { addCompany } from '@server/testing/test-company';
import { useTestServer } from '@server/testing/test-server';
import { startTwilio } from '@server/testing/twilio';
import { deliverMail, deliverSms } from './delivery-jobs';
import { holdRestored } from './holds';
import { queueMail } from './queue-mail';
import { queueSms } from './queue-sms';
import { watchSms } from './sms-reports';

const smtp = await startMailServer();
const twilio = await startTwilio();
afterAll(() => smtp.stop());
afterAll(() => twilio.stop());
const server = useTestServer({
  env: {
    ...smtp.env,
    ...twilio.env,
    HIYORI_PUBLIC_URL: 'https://hiyori.example.test',
    HIYORI_SMS_PER_MINUTE: '3',
  },
});

let company;
let serial = 0;
let day = -1;
const at = (time, later = 0) => server.setClock(`${addDays('2026-10-01', day + later)} ${time}`);
beforeEach(async () => {
  day += 2;
  at('10:00');
  Object.assign(twilio, { refusal: null, loseAnswer: false, refusesCallbacks: false, down: false });
  twilio.clock = server.app.clock;
  vi.spyOn(server.app.log, 'warn').mockImplementation(() => undefined);
  company = await addCompany(server);
});

const work = (job = deliverSms) => runJob(server.app, job);
const newMobile = () => `0806666${String(++serial).padStart(4, '0')}`;
/** Wakes no worker, so that each test says when the jobs run. */
const quietly = () => ({
  app: server.app,
  db: server.db,
  now: server.app.clock(),
  afterCommit: () => undefined,
});
async function sms(more) {
  const to = newMobile();
  await queueSms(quietly(), { companyId: company.id, to, body: 'お知らせ', ...more });
  return to;
}
const stored = (to) =>
  server.db.selectFrom('outbox').selectAll().where('recipient', '=', to).executeTakeFirst();
const gone = (...mobiles) => mobiles.map((to) => twilio.lastTo(to) !== undefined);
const holds = async () => (await company.signIn(Role.CompanyGu)).data(getHolds);

describe('an SMS', () => {
  it('waits for the morning unless it is a code, and cannot leave Twilio at night either', async () => {
    at('22:00');
    const [news, link] = [await sms(), await sms({ secretUntil: new Date('2027-12-01') })];
    const code = newMobile();
    await server.visitor().call(sendSignInCode, { mobile: code });
    await twilio.nextCode(code);
    await work();
    expect(gone(news, link)).toEqual([false, false]);
    at('19:50', 1);
    await work();
    expect([news, link].map((to) => twilio.lastTo(to).ValidityPeriod)).toEqual(['600', '600']);
  });

  it('is handed over no faster than Twilio sends, while a code passes', async () => {
    const many = [await sms(), await sms(), await sms(), await sms()];
    await work();
    const code = await sms({ urgent: true });
    await work();
    expect(gone(...many).filter(Boolean)).toHaveLength(3);
    expect(gone(code)).toEqual([true]);
    at('10:01');
    await work();
    expect(gone(...many)).not.toContain(false);
  });

  it('holds no telephone number, and no more than five parts', async () => {
    const [old, long] = [
      await sms({ body: 'ご連絡ください。042-000-0100' }),
      await sms({ body: 'あ'.repeat(336) }),
    ];
    await work();
    expect(twilio.lastTo(old).Body).toBe('ご連絡ください。');
    expect(await stored(long)).toMatchObject({
      status: 'failed',
      last_error: expect.stringContaining('335文字'),
    });
    for (const number of [
      '0312345678',
      '０９０－１２３４－５６７８',
      '(03) 1234 5678',
      '+81 90-1234-5678',
      '0120(123)456',
      '0120・123・456',
      '03.1234.5678',
      'TEL0312345678',
    ])
      expect(withoutPhoneNumbers(`電話${number}まで`)).toBe('電話まで');
    for (const text of [
      'コード 012345（10分間）\n\n@10.0.0.1 #012345',
      '1,000,000円 2026-10-01',
      'https://a.jp/entry/0123456789',
    ])
      expect(withoutPhoneNumbers(text)).toBe(text);
  });
});

describe('a delivery report', () => {
  it("is signed as in Twilio's published example", () => {
    const fields = new URLSearchParams(
      'To=%2B18005551212&CallSid=CA1234567890ABCDE&Digits=1234&From=%2B14158675309&Caller=%2B14158675309',
    );
    const url = 'https://mycompany.com/myapp.php?foo=1&bar=2';
    expect(isSignedByTwilio('12345', url, fields, 'RSOYDt4T1cUTdK1PDd93/VVr8B8=')).toBe(true);
  });

  it('counts only when signed, in whatever order it comes', async () => {
    const [blocked, read] = [await sms(), await sms()];
    await work();
    const report = (to, ...what) => twilio.report(server, twilio.lastTo(to), ...what);
    expect(await report(blocked, 'undelivered', 30007, { token: 'another' })).toBe(403);
    expect((await stored(blocked)).status).toBe('sent');

    expect(await report(blocked, 'undelivered', 30007)).toBe(204);
    await report(blocked, 'sent');
    await report(read, 'delivered');
    await report(read, 'failed', 30008);
    expect(await stored(blocked)).toMatchObject({ status: 'failed', last_error: '30007 undelivered' });
    expect(await stored(read)).toMatchObject({ status: 'sent', delivered_at: expect.any(Date) });
  });

  it('spares a second sending when the answer was lost, and brings one when Twilio ran out of time', async () => {
    twilio.loseAnswer = true;
    const to = await sms();
    await work();
    twilio.loseAnswer = false;
    const first = twilio.lastTo(to);
    await twilio.report(server, first, 'sent');
    at('10:05');
    await work();
    expect(twilio.lastTo(to)).toBe(first);

    await twilio.report(server, first, 'failed', 30036);
    at('10:10');
    await work();
    expect(twilio.lastTo(to)).not.toBe(first);
    await twilio.report(server, first, 'failed', 30036);
    expect((await stored(to)).status).toBe('sent');
  });

  it('is asked for where no callback can come, and silence for a day is a failure', async () => {
    twilio.refusesCallbacks = true;
    const all = [await sms(), await sms(), await sms()];
    await work();
    twilio.settle(twilio.lastTo(all[0]), 'delivered');
    twilio.settle(twilio.lastTo(all[1]), 'undelivered', 30005);
    async function statusesAt(...time) {
      at(...time);
      await work(watchSms);
      return Promise.all(all.map(async (to) => (await stored(to)).status));
    }
    expect(await statusesAt('10:10')).toEqual(['sent', 'failed', 'sent']);
    expect(await statusesAt('10:00', 1)).toEqual(['sent', 'failed', 'failed']);
  });

  it("reaches the code's screen, as a refusal does", async () => {
    const phone = server.visitor();
    async function ask() {
      const mobile = newMobile();
      const { token } = await phone.data(sendSignInCode, { mobile });
      const says = (delivery) =>
        eventually(async () => expect(await phone.data(getSmsCode, { token })).toMatchObject({ delivery }));
      return { mobile, says };
    }
    const blocked = await ask();
    await blocked.says('sent');
    await twilio.report(server, twilio.lastTo(blocked.mobile), 'undelivered', 30007);
    await blocked.says('failed');
    twilio.refusal = [400, 21614];
    await (await ask()).says('failed');
    twilio.refusal = [503, 20503];
    await (await ask()).says('delayed');
  });
});

describe('a refused sender', () => {
  it.each([21659, 21660])('holds the SMS queue past its retries, and tells staff (%i)', async (code) => {
    twilio.refusal = [400, code];
    const all = [await sms(), await sms()];
    for (let hour = 10; hour < 20; hour++) {
      at(`${hour}:00`);
      await work();
      await work();
    }
    expect(await stored(all[0])).toMatchObject({ status: 'waiting', attempts: 0 });
    expect((await holds()).faults).toMatchObject([{ channel: 'sms', code: `HTTP 400 ${code}` }]);

    twilio.refusal = null;
    at('09:00', 1);
    await work();
    expect(gone(...all)).toEqual([true, true]);
    expect((await holds()).faults).toEqual([]);
  });

  it.each([
    ['MAIL', 'No'],
    ['RCPT', '5.7.1 <no-reply@example.test>: Sender address rejected: not owned by user'],
    ['RCPT', '5.7.1 Relay access denied'],
    ['RCPT', '5.4.5 Daily sending quota exceeded'],
    ['RCPT', '5.7.1 Service unavailable; Client host blocked'],
    ['DATA', 'Message rejected: Email address is not verified'],
  ])('holds the mail queue (%s %s)', async (stage, reply) => {
    Object.assign(smtp.sender, { at: stage, reply });
    const to = `to${++serial}@example.test`;
    await queueMail(quietly(), { companyId: company.id, to, subject: '件名', body: '本文' });
    await work(deliverMail);
    expect(await stored(to)).toMatchObject({ status: 'waiting', attempts: 0 });
    expect((await holds()).faults).toMatchObject([{ channel: 'mail' }]);

    smtp.sender.at = null;
    at('10:05');
    await work(deliverMail);
    expect(smtp.mailTo(to)).toHaveLength(1);
  });
});

it("holds a restored backup's messages until an administrator releases or discards them", async () => {
  const other = await addCompany(server);
  const secretUntil = new Date('2027-12-01');
  const [ours, theirs] = [await sms({ secretUntil }), await sms({ companyId: other.id, secretUntil })];
  await holdRestored(server.db, server.app.clock());
  const fresh = await sms();
  await work();
  expect(gone(ours, theirs, fresh)).toEqual([false, false, true]);
  expect((await holds()).restored).toMatchObject({ count: 1, messages: [{ recipient: ours, text: null }] });

  const admin = await company.signIn(Role.CompanySu);
  expect((await admin.send(releaseHeld, { count: 2 })).status).toBe(409);
  await admin.call(releaseHeld, { count: 1 });
  await twilio.next(ours);
  await (await other.signIn(Role.CompanySu)).call(discardHeld, { count: 1 });
  expect(await stored(theirs)).toMatchObject({ status: 'cancelled', body: null });
  expect(gone(theirs)).toEqual([false]);
});

describe('an outage', () => {
  const copies = (to) => twilio.messages.filter(({ To }) => To === `+81${to.slice(1)}`).length;

  it('of three days loses no message, and sends each once', async () => {
    twilio.down = smtp.line.down = true;
    const [mobile, address] = [await sms(), `to${++serial}@example.test`];
    await queueMail(quietly(), { companyId: company.id, to: address, subject: '件名', body: '本文' });
    for (let turn = 0; turn < 14; turn++) {
      if (turn === 12) twilio.down = smtp.line.down = false;
      at(`${10 + 2 * (turn % 4)}:00`, Math.floor(turn / 4));
      for (const job of [deliverSms, deliverMail]) await work(job);
    }
    expect([copies(mobile), smtp.mailTo(address).length]).toEqual([1, 1]);
    day += 2;
  });

  it('that swallows answers sends an SMS once with no report, yet sends another with the same words', async () => {
    twilio.loseAnswer = true;
    const to = await sms();
    for (const time of ['10:00', '11:00', '12:00']) {
      at(time);
      await work();
    }
    expect([copies(to), (await stored(to)).status]).toEqual([1, 'sent']);

    Object.assign(twilio, { loseAnswer: false, down: true });
    at('10:02');
    await sms({ to });
    await work();
    twilio.down = false;
    at('13:00');
    await work();
    expect(copies(to)).toBe(2);
  });

  it('that swallows the answer to a mail repeats it under the same Message-ID', async () => {
    const to = `to${++serial}@example.test`;
    await queueMail(quietly(), { companyId: company.id, to, subject: '件名', body: '本文' });
    smtp.line.loseAnswer = true;
    await work(deliverMail);
    smtp.line.loseAnswer = false;
    at('10:05');
    await work(deliverMail);
    const [first, second] = smtp.mailTo(to);
    expect(first.id).toMatch(/^<\w{32}@example\.test>$/);
    expect(second.id).toBe(first.id);
  });

  it('does not make a failure of an SMS that Twilio had taken', async () => {
    const to = await sms();
    await work();
    await server.db.updateTable('outbox').set({ check_at: null }).where('recipient', '<>', to).execute();
    twilio.settle(twilio.lastTo(to), 'delivered');
    twilio.down = true;
    at('10:00', 2);
    await expect(work(watchSms)).rejects.toThrow('503');
    twilio.down = false;
    at('13:00', 2);
    await work(watchSms);
    expect(await stored(to)).toMatchObject({ status: 'sent', delivered_at: expect.any(Date) });
  });
});
