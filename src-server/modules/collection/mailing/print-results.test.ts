import { buffer } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import * as api from '@shared/api/collection/mailing';
import { saveStoreSettings } from '@shared/api/collection/store';
import { PaymentType } from '@shared/enums/billing';
import { systemActor } from '@server/core/actor';
import { run } from '@server/core/run';
import { AGENT } from '@server/testing/store-notices';
import { openBooks } from '@server/testing/test-books';
import { useTestServer } from '@server/testing/test-server';
import { fetchPrintFile } from './fetch-file';

const month = '2026-10';

describe("a print file's result", () => {
  const server = useTestServer();

  async function openFile() {
    const books = await openBooks(server);
    const { admin } = books;
    await admin.call(saveStoreSettings, AGENT);
    await books.addStay({ A: ['2026-10-01', '2026-10-10'] }, { payment_type: PaymentType.store });
    await books.close(month);
    await admin.call(api.planPrintRun, { month });
    const file = async () => (await admin.data(api.getPrintRun, { month })).files[0];
    const { id, planned_on } = await file();
    const status = async (endpoint, input) => (await admin.send(endpoint, { id, ...input })).status;
    return {
      id,
      file,
      system: { actor: systemActor(books.company.id, '本社') },
      fetch: (claim) => status(api.fetchPrintFile, { claim }),
      report: (is_output, claim = 'first') => status(api.reportPrintResult, { claim, is_output }),
      date: () => status(api.setFileSent, { sent_on: planned_on }),
      dateAll: async () => (await admin.send(api.setRunSent, { month, sent_on: planned_on })).status,
      item: () =>
        server.db.selectFrom('print_items').selectAll().where('file_id', '=', id).executeTakeFirst(),
    };
  }

  test('a claimed file is neither given again nor dated until it is reported', async () => {
    const { file, fetch, report, date, dateAll } = await openFile();
    expect(await report(true)).toBe(409);
    expect(await fetch('first')).toBe(200);
    expect(await file()).toMatchObject({ claim: 'first', fetch_count: 1 });
    expect([await fetch('first'), await date(), await dateAll()]).toEqual([409, 409, 409]);

    expect(await report(true)).toBe(200);
    expect([await fetch('first'), await report(false), await date()]).toEqual([409, 409, 200]);
  });

  test('a file that did not come out is as if never fetched, slip and all', async () => {
    const { file, item, fetch, report } = await openFile();
    const before = [await file(), await item()];
    await fetch('first');
    expect((await item()).had_slip).toBe(true);
    await report(false);
    expect([await file(), await item()]).toEqual(before);
    expect(await fetch('first')).toBe(200);
  });

  test('a plain fetch counts at once, and cannot be undone by an earlier claim', async () => {
    const { file, fetch, report } = await openFile();
    await fetch('first');
    await fetch();
    expect(await report(false)).toBe(409);
    expect(await file()).toMatchObject({ claim: null, fetch_count: 2 });
  });

  test('an answer about an earlier claim does not settle a later one', async () => {
    const { file, item, fetch, report } = await openFile();
    await fetch('first');
    await report(false);
    await fetch('second');
    expect([await report(false), await report(true)]).toEqual([409, 409]);
    expect([(await file()).claim, (await item()).had_slip]).toEqual(['second', true]);
    expect(await report(true, 'second')).toBe(200);
  });

  test('of two claims that are drawn together, the later breaks off', async () => {
    const { id, system, file } = await openFile();
    const take = (claim) => run(server.app, system, fetchPrintFile, { id, claim });
    const [first, second] = [await take('first'), await take('second')];
    await buffer(first.body);
    await expect(buffer(second.body)).rejects.toThrow('すでに出力されています');
    expect(await file()).toMatchObject({ claim: 'first', fetch_count: 1 });
  });
});
