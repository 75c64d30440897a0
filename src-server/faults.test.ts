import { expect, it, onTestFinished } from 'vitest';
import { logIn } from '@shared/api/office/access';
import { makeChange } from '@shared/api/stays/changes';
import { closeMonth } from '@shared/api/billing/closing';
import { recordPayment } from '@shared/api/billing/ledger';
import { sum } from '@shared/kit/collections';
import { PaymentType } from '@shared/enums/billing';
import { Role } from '@shared/enums/roles';
import { describeOnBoth, describeOnServer } from './testing/databases';
import { eventually } from './testing/eventually';
import { createDatabase, startCluster } from './testing/postgres-cluster';
import { openBooks } from './testing/test-books';
import { startTestServer, useTestServer } from './testing/test-server';

const OCTOBER = { month: '2026-10' };
const times = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));

describeOnBoth('entries that race a close', (kind) => {
  const server = useTestServer({ kind });

  it('are each billed once, by that close or the next', async () => {
    const books = await openBooks(server);
    const stays = await times(24, () => books.addStay({ A: ['2026-10-22'] }));
    const end = ({ id }) =>
      books.admin.call(makeChange, {
        id,
        change: { kind: 'end', end_on: '2026-10-25', end_reason: 1 },
        reason: '連絡漏れ',
      });
    await times(4, async (clerk) => {
      for (const [index, stay] of stays.slice(clerk * 6, clerk * 6 + 6).entries()) {
        await Promise.all([end(stay), clerk === 0 && index === 2 && books.admin.call(closeMonth, OCTOBER)]);
      }
    });

    const invoices = [...(await books.close('2026-10')), ...(await books.close('2026-11'))];
    const billedTo = ({ payer_id }) => sum(invoices, (each) => (each.payer_id === payer_id ? each.total : 0));
    expect(stays.map(billedTo)).toEqual(stays.map(() => 4 * 550));
    await books.expectSound();
  });
});

describeOnServer('faults', (kind) => {
  it('two servers closing at once issue one set of invoices', async () => {
    const first = await startTestServer({ kind });
    const second = await startTestServer({ database: first.app.settings.database });
    onTestFinished(() => Promise.all([first.stop(), second.stop()]));
    const books = await openBooks(first);
    await times(20, () => books.addStay({ A: ['2026-10-22'] }));
    second.setClock('2026-11-05');
    const colleague = second.visitor();
    await colleague.call(logIn, (await books.company.addAccount(Role.CompanySu)).credentials);

    const results = await Promise.all([books.admin, colleague].map((each) => each.data(closeMonth, OCTOBER)));
    expect(results.map(({ already_closed }) => already_closed).sort()).toEqual([false, true]);
    expect((await books.close('2026-10')).map(({ number }) => number)).toEqual(await times(20, (n) => n + 1));
    await books.expectSound();
  });

  it('PostgreSQL crashing under load loses and doubles no payment, and callers are told why', async () => {
    const cluster = await startCluster();
    const server = await startTestServer({ database: { url: await createDatabase(cluster.url) } });
    onTestFinished(async () => {
      await server.stop();
      cluster.stop();
    });
    const books = await openBooks(server);
    const { payer_id } = await books.addStay({ A: ['2026-10-01'] });
    await books.close('2026-10');

    const [paid, refusals] = [[], new Set()];
    const paying = times(6, async (clerk) => {
      for (let amount = clerk * 10 + 1; amount <= clerk * 10 + 10; amount++) {
        const payment = { payer_id, amount, paid_on: '2026-11-05', method: PaymentType.cash };
        await eventually(async () => {
          const { status, body } = await books.admin.send(recordPayment, payment, {
            'idempotency-key': `${amount}`,
          });
          if (status !== 200) refusals.add(`${status} ${body.message}`);
          expect(status).toBe(200);
        });
        if (paid.push(amount) === 15) cluster.crash();
      }
    });
    await eventually(() => expect(refusals.size).toBeGreaterThan(0));
    expect((await fetch(`${server.url}/healthz`)).status).toBe(503);
    cluster.start();
    await paying;

    expect([...refusals]).toEqual([expect.stringMatching(/^503 データベースに接続できません/)]);
    const stored = await server.db
      .selectFrom('ledger_entries')
      .select('amount')
      .where('kind', '=', 'payment')
      .orderBy('amount', 'desc')
      .execute();
    expect(stored.map(({ amount }) => -amount)).toEqual(await times(60, (n) => n + 1));
    await books.expectSound();
  });
});
