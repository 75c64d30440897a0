// `format-1` has a request out, whose 顧客番号 the first release made from its invoice's number.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { fileURLToPath } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';
import { closeMonth } from '@shared/api/billing/closing';
import { verifyBooks } from '@shared/api/billing/verify';
import { debitItems, debitRequests, getDebitFile, mandates } from '@shared/api/collection/debits';
import { logIn } from '@shared/api/office/access';
import { readDebitResults } from '../../adapters/zengin/debit-file';
import { bankOf, debitResultOf } from '../../testing/bank-files';
import { describeOnBoth, newDatabase } from '../../testing/databases';
import { startTestServer } from '../../testing/test-server';
import { load } from '../backup/load';
import { openDatabase } from '../database';

const BACKUP = fileURLToPath(new URL('format-1/backup.gz', import.meta.url));

describeOnBoth('a request that is out at the upgrade', (kind) => {
  it('keeps its bytes, takes its result, and leaves its number to the mandate', async () => {
    const database = await newDatabase(kind);
    const empty = await openDatabase(database);
    await load(empty.db, BACKUP, () => {});
    await empty.close();
    const server = await startTestServer({ database });
    onTestFinished(() => server.stop());
    server.setClock('2027-01-05');
    const admin = server.visitor();
    await admin.call(logIn, { type: 'company', login: 'admin@example.test', password: 'a-test-password-1' });
    const bank = bankOf({ admin });

    const [{ id, month, debit_on }] = await admin.data(debitRequests.page);
    const file = await admin.call(getDebitFile, { id });
    expect(gunzipSync(readFileSync(BACKUP)).toString()).toContain(file.toString('hex'));
    expect(await bank.request(month, debit_on)).toEqual({ id, file });
    const [{ customer_no }] = readDebitResults(debitResultOf(file));
    const [{ number }] = await admin.data(debitItems.page);
    expect(Number(customer_no.slice(10))).toBe(number);

    await admin.call(closeMonth, { month: '2026-10' });
    const next = await bank.request('2026-10', '2027-01-27');
    expect(next.file.toString('latin1')).toContain(`0${customer_no}0 `);
    expect(await admin.data(mandates.page)).toMatchObject([{ state: 'active', step: null, customer_no }]);

    await bank.takeIn(debitResultOf(file));
    expect(await admin.data(debitItems.page, { sort: 'request' })).toMatchObject([
      { amount: 22_200, status: 'collected', remaining: 0 },
      { status: 'out', new_code: 0 },
    ]);
    expect((await admin.data(verifyBooks)).problems).toEqual([]);
  });
});
