import * as z from 'zod';
import { afterAll, beforeEach, expect, it, vi } from 'vitest';
import { endpoint, noInput } from '@shared/api/kit/endpoint';
import { runJob } from '@server/core/job';
import { conflict } from '@server/core/refusal';
import { run } from '@server/core/run';
import { implement } from '@server/core/use-case';
import { describeOnBoth } from '@server/testing/databases';
import { eventually } from '@server/testing/eventually';
import { startMailServer } from '@server/testing/mail-server';
import { addCompany } from '@server/testing/test-company';
import { useTestServer } from '@server/testing/test-server';
import { startTwilio } from '@server/testing/twilio';
import { deliverMail, deliverSms } from './delivery-jobs';
import { claimNext } from './deliveries';
import { queueMail } from './queue-mail';
import { queueSms } from './queue-sms';

const smtp = await startMailServer();
const twilio = await startTwilio();
afterAll(() => smtp.stop());
afterAll(() => twilio.stop());
const write = endpoint({
  name: 'test.write',
  title: '',
  method: 'POST',
  path: '/',
  who: 'public',
  input: noInput,
  output: z.void(),
});
let serial = 0;

describeOnBoth('the outbox', (kind) => {
  const server = useTestServer({ kind, env: { ...smtp.env, ...twilio.env } });
  const inUseCase = (work) => run(server.app, { actor: null }, implement(write, work), {});
  const deliver = () => runJob(server.app, deliverMail);
  const stored = () =>
    server.db.selectFrom('outbox').selectAll().where('recipient', '=', mail.to).executeTakeFirst();
  const becomes = (state) => eventually(async () => expect(await stored()).toMatchObject(state));
  const secretUntil = new Date('2026-10-01T11:00+09:00');
  let mail;
  let log;
  beforeEach(async () => {
    server.setClock('2026-10-01 10:00');
    log = vi
      .spyOn(server.app.log, 'warn')
      .mockReset()
      .mockImplementation(() => undefined);
    mail = {
      companyId: (await addCompany(server)).id,
      to: `to${++serial}@example.test`,
      subject: '件名',
      body: '𠮷田 様\n',
    };
  });

  it('sends an SMS through Twilio, retries while it is busy, and gives up on a number that it refuses', async () => {
    const send = (to, more) => {
      mail.to = to;
      return inUseCase(async (ctx) => void (await queueSms(ctx, { ...mail, ...more })));
    };
    twilio.refusal = [429, 20429];
    // Twilio is shared by both databases, and would remember the other's message.
    const mobile = `090${String(serial).padStart(8, '0')}`;
    await send(mobile, { body: '1+1 & 𠮷', secretUntil });
    await becomes({ status: 'waiting', last_error: '20429 Error 20429' });

    twilio.refusal = null;
    server.setClock('2026-10-01 10:50');
    await runJob(server.app, deliverSms);
    await becomes({ status: 'sent', attempts: 2, body: null });
    expect(twilio.messages.at(-1)).toEqual({
      To: `+81${mobile.slice(1)}`,
      From: 'Hiyori',
      Body: '1+1 & 𠮷',
      ValidityPeriod: '600',
      StatusCallback: expect.stringContaining(`${server.url}/api/twilio/status/`),
    });

    await send('0312345678');
    await becomes({ status: 'failed', attempts: 1 });
    await eventually(() => expect(log.mock.lastCall[0].code).toBe('HTTP 400 21211'));
  });

  it('sends through a job once the work is committed, and nothing if it is not', async () => {
    const refused = inUseCase(async (ctx) => {
      await queueMail(ctx, { ...mail, subject: '取り消し' });
      throw conflict('いいえ');
    });
    await expect(refused).rejects.toThrow('いいえ');
    await inUseCase((ctx) => queueMail(ctx, mail));
    await becomes({ status: 'sent', attempts: 1, body: mail.body });
    expect(smtp.mailTo(mail.to)).toMatchObject([{ subject: '件名', text: mail.body }]);
  });

  it('tries again after a passing failure, and then erases the secret', async () => {
    smtp.refusals.set(mail.to, 451);
    await inUseCase((ctx) => queueMail(ctx, { ...mail, secretUntil }));
    await becomes({ status: 'waiting', body: mail.body, last_error: expect.stringContaining('451') });
    smtp.refusals.delete(mail.to);
    await deliver();
    expect(smtp.mailTo(mail.to)).toEqual([]);

    server.setClock('2026-10-01 10:01');
    await deliver();
    await becomes({ status: 'sent', attempts: 2, body: null, last_error: null });
    expect(smtp.mailTo(mail.to)).toHaveLength(1);
  });

  it('records a permanent failure at once, and logs no address', async () => {
    smtp.refusals.set(mail.to, 550);
    await inUseCase((ctx) => queueMail(ctx, { ...mail, secretUntil }));
    await becomes({ status: 'failed', attempts: 1, body: null, last_error: expect.stringContaining('550') });
    await eventually(() =>
      expect(log.mock.calls).toEqual([
        [
          { channel: 'mail', outbox_id: expect.any(Number), code: expect.stringMatching(/^[^@]*550$/) },
          'message not sent',
        ],
      ]),
    );
  });

  it('keeps trying for a week, and then gives up', async () => {
    smtp.refusals.set(mail.to, 451);
    await inUseCase((ctx) => queueMail(ctx, mail));
    for (let attempts = 1; attempts < 13; attempts++) {
      await eventually(() => expect(log).toHaveBeenCalledTimes(attempts));
      server.setClock(`2026-10-0${Math.ceil(attempts / 2) + 1} ${attempts % 2 ? '09' : '21'}:00`);
      await deliver();
    }
    await becomes({ status: 'waiting', attempts: 13 });
    server.setClock('2026-10-08 10:00');
    await deliver();
    await becomes({ status: 'failed', attempts: 13 });
  });

  it('drops a secret that expired while it waited', async () => {
    smtp.refusals.set(mail.to, 451);
    await inUseCase((ctx) => queueMail(ctx, { ...mail, secretUntil }));
    await becomes({ last_error: expect.any(String) });
    smtp.refusals.delete(mail.to);
    server.setClock('2026-10-01 11:00');
    await deliver();
    await becomes({ status: 'failed', body: null });
    expect(smtp.mailTo(mail.to)).toEqual([]);
  });

  it('sends each message once when workers compete', async () => {
    const subjects = Array.from({ length: 12 }, (_, index) => `件名${index}`);
    await inUseCase(async (ctx) => {
      for (const subject of subjects) await queueMail(ctx, { ...mail, subject });
    });
    await Promise.all([deliver(), deliver(), deliver(), deliver()]);
    await eventually(async () =>
      expect(
        await server.db.selectFrom('outbox').select('id').where('status', '=', 'waiting').execute(),
      ).toEqual([]),
    );
    expect(
      smtp
        .mailTo(mail.to)
        .map(({ subject }) => subject)
        .sort(),
    ).toEqual(subjects.sort());
  });

  it('takes over a message from a worker that died with it', async () => {
    await inUseCase(async (ctx) => {
      await queueMail(ctx, mail);
      await claimNext(ctx.db, 'mail', ctx.now);
    });
    await deliver();
    expect(smtp.mailTo(mail.to)).toEqual([]);
    server.setClock('2026-10-01 10:10');
    await deliver();
    await becomes({ status: 'sent', attempts: 2 });
  });
});
