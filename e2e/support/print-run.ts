import { logIn } from '@shared/api/office/access';
import { reissueInvoice } from '@shared/api/billing/invoices';
import { planPrintRun } from '@shared/api/collection/mailing';
import { saveStoreSettings } from '@shared/api/collection/store';
import { clientOf } from '../../src-server/testing/client';
import { pagesOf } from '../../src-server/testing/pdf-text';
import { AGENT } from '../../src-server/testing/store-notices';
import { expect, LOGINS, PASSWORD } from './fixtures';
import { importOf, rowsOf } from './page-parts';

const month = '2026-10';

/** The invoice numbers in each file of `officeWithFiles`. */
export const FILES = [[4, 5], [7], [8], [9]];

/** An office whose five paper invoices are in four files, since each reissue makes a further run. */
export async function officeWithFiles(office) {
  const server = await office([importOf('october'), ['close', month]]);
  const client = clientOf(server.url);
  await client.call(logIn, { ...LOGINS[10], password: PASSWORD });
  await client.call(saveStoreSettings, AGENT);
  await client.call(planPrintRun, { month });
  for (const id of [1, 2, 3]) {
    await client.call(reissueInvoice, { id, reason: '宛名の訂正' });
    await client.call(planPrintRun, { month });
  }
  return { ...server, client };
}

export const invoicesIn = (pdf) =>
  pagesOf(pdf)
    .map((page) => Number(/請求書番号(\d{8})/.exec(page)[1]))
    .sort();

export const expectStates = (page, ...states) =>
  expect(rowsOf(page, '印刷ファイル')).toContainText(states.map((state) => new RegExp(`(枚|—)${state}`)));
