import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { getInvoicePdf } from '@shared/api/billing/invoices';
import { fetchPrintFile } from '@shared/api/collection/mailing';
import { endOtherLogins } from '@shared/api/office/account-security';
import { pagesOf, wordsOf } from '../../src-server/testing/pdf-text';
import { scan } from '../../src-server/testing/store-notices';
import { expectAccessible } from '../support/fixtures';
import { expectStates, FILES, invoicesIn, officeWithFiles } from '../support/print-run';
import { test as base, expect, needsLinux } from './app';
import { CUPS_PROGRAMS, startCups } from './cups';
import { startGate } from './gate';
import { answerDialog, button, signIn } from './steps';

const test = base.extend({
  cups: async ({ session }, use) => {
    needsLinux(...CUPS_PROGRAMS, 'pdftotext', 'zbarimg');
    const cups = await startCups();
    Object.assign(session.env, cups.env);
    await use(cups);
    await cups.stop();
  },
});

const printerDialog = (page) => page.getByRole('dialog', { name: '印刷', exact: true });
const barcodeOf = (pdf, folder) => /modifiers='GS1'.*CDATA\[(\d{44})\]/.exec(scan(pdf, folder))[1];

function expectTrueCopy(job, original, folder) {
  expect(job.title).toContain('請求書');
  expect(job.options).toMatch(/\b(media|PageSize)=A4\b/);
  expect(job.options).toMatch(/\b(sides=one-sided|Duplex=None)\b/);
  expect(job.options).not.toContain('Resolution=72dpi');
  expect(barcodeOf(job.pdf, folder)).toBe(barcodeOf(original, folder));
  expect(pagesOf(job.pdf)).toEqual(pagesOf(original));
  const [drawn, printed] = [original, job.pdf].map((pdf) => wordsOf(pdf).flat());
  const distance = (one, other) =>
    Math.max(...['left', 'top', 'right', 'bottom'].map((edge) => Math.abs(one[edge] - other[edge])));
  const shifts = drawn.map((word) =>
    Math.min(...printed.filter(({ text }) => text === word.text).map((same) => distance(word, same))),
  );
  expect(Math.max(...shifts)).toBeLessThan(0.2);
}

test('an invoice is printed at its true size, on a printer that is remembered', async ({
  cups,
  office,
  session,
  desktop,
}) => {
  const { url, client } = await officeWithFiles(office);
  // As version 0.1 wrote them. The window's zoom must not reach the paper.
  const settings = { server: url, bounds: null, maximized: false, zoom: 1.25, saveFolder: null };
  mkdirSync(desktop.profile, { recursive: true });
  writeFileSync(join(desktop.profile, 'settings.json'), JSON.stringify(settings));
  let page;
  async function openInvoice() {
    page = await desktop.start();
    await signIn(page, 10);
    await desktop.open('/service-users/billdetail/7');
    await button(page, 'PDFを表示').click();
  }
  async function ask() {
    await button(page, '印刷').click();
    return printerDialog(page);
  }

  await openInvoice();
  let dialog = await ask();
  await expect(dialog).toContainText('プリンターが見つかりません');
  await expect(button(dialog, '印刷する')).toBeDisabled();
  await button(dialog, 'キャンセル').click();

  for (const name of ['downstairs', 'upstairs']) cups.addPrinter(name);
  cups.run('cupsreject', 'downstairs');
  await ask();
  await expect(button(dialog, '印刷する')).toBeDisabled();
  await dialog.getByLabel('プリンター').selectOption('downstairs');
  await button(dialog, '印刷する').click();
  await expect(dialog).toContainText('印刷を受け付けていません');
  await expectAccessible(page);
  await dialog.getByLabel('プリンター').selectOption('upstairs');
  await button(dialog, '印刷する').click();
  await expect(page.getByText('プリンター「upstairs」へ送りました')).toBeVisible();

  const [job, ...others] = await cups.printed();
  expect(others).toEqual([]);
  expect(job.printer).toBe('upstairs');
  const original = await client.call(getInvoicePdf, { id: 7 });
  expectTrueCopy(job, original, session.home);

  await openInvoice();
  dialog = await ask();
  await expect(button(dialog, '印刷する')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(dialog).toBeHidden();
  expect((await cups.printed()).map(({ printer }) => printer)).toEqual(['upstairs', 'upstairs']);

  await test.step("Windows' way, from a hidden viewer, gives the same page", async () => {
    await desktop.app.evaluate(() => void Object.defineProperty(process, 'platform', { value: 'win32' }));
    // Linux may drop such a job, which is why the app does not print this way there.
    await expect(async () => {
      await button(await ask(), '印刷する').click();
      await expect(dialog).toBeHidden();
      await expect.poll(async () => (await cups.printed()).length, { timeout: 5_000 }).toBeGreaterThan(2);
    }).toPass({ timeout: 100_000 });
    const fromViewer = (await cups.printed())[2];
    expect(fromViewer.options).toContain('Resolution=');
    expectTrueCopy(fromViewer, original, session.home);
  });

  cups.run('lpadmin', '-x', 'upstairs');
  await ask();
  await expect(dialog).toContainText('前回のプリンター「upstairs」が見つかりません');
  await expect(button(dialog, '印刷する')).toBeDisabled();

  // Whoever comes to the desk after the login has ended must not be able to print it.
  await client.call(endOtherLogins, {});
  await expect(page.getByText('ログインセッションが切れました')).toBeVisible();
  await expect(dialog).toBeHidden();
});

test('a run prints each invoice once, through a refusing printer, a crash and a cut line', async ({
  cups,
  office,
  desktop,
}) => {
  const { url, hold, cut } = await startGate((await officeWithFiles(office)).url);
  cups.addPrinter('laser');
  let page;
  async function openRun() {
    page = await desktop.start({ server: url });
    await signIn(page, 10);
    await desktop.open('/billing?tab=print');
  }
  async function print(name) {
    await button(page, name).click();
    await button(printerDialog(page), '印刷する').click();
    return page.getByRole('dialog', { name: '請求書の印刷' });
  }

  await openRun();
  const second = hold('/api/print-files/2/pdf');
  const progress = await print('まとめて印刷');
  const letThrough = await second;
  await expect(progress).toContainText('4個のうち 1個');
  cups.run('cupsreject', 'laser');
  letThrough();
  await expect(progress).toContainText('No.2: プリンター「laser」は、印刷を受け付けていません');
  await button(progress, '閉じる').click();
  await expectStates(page, '出力済み', '未出力', '未出力', '未出力');

  // The app dies with No.2 at the printer, and the server not yet told.
  cups.run('cupsaccept', 'laser');
  const report = hold('/api/print-files/2/result');
  await print('残りをまとめて印刷');
  await report;
  const closed = desktop.app.waitForEvent('close');
  process.kill(-desktop.app.process().pid, 'SIGKILL');
  await closed;
  desktop.app = null;

  await openRun();
  await expectStates(page, '出力済み', '要確認', '未出力', '未出力');
  await button(page, '出力できている').click();

  cut('/api/print-files/3/pdf');
  const broken = await print('残りをまとめて印刷');
  await expect(broken).toContainText('No.3: サーバーに接続できません');
  await button(broken, '閉じる').click();
  await button(page, '出力できていない').click();
  await button(page.getByRole('alertdialog'), '未出力に戻す').click();
  await expect(await print('残りをまとめて印刷')).toContainText('すべてプリンターへ送りました');
  await expectAccessible(page);
  const jobs = await cups.printed();
  expect(jobs.map(({ pdf }) => invoicesIn(pdf))).toEqual(FILES);
  expect(jobs.map(({ title }) => /2026-10_00(\d)/.exec(title)?.[1])).toEqual(['1', '2', '3', '4']);
});

test('a double click, a held Enter, Back and a second desk print nothing unasked', async ({
  cups,
  office,
  desktop,
}) => {
  const { url, client } = await officeWithFiles(office);
  cups.addPrinter('laser');
  const page = await desktop.start({ server: url });
  await signIn(page, 10);
  await desktop.open('/billing');
  await page.getByRole('tab', { name: '印刷・発送' }).click();
  const dialog = printerDialog(page);
  const progress = page.getByRole('dialog', { name: '請求書の印刷' });

  await test.step('a held Enter only asks, and Back takes the question away', async () => {
    await button(page, 'まとめて印刷').focus();
    await page.keyboard.down('Enter');
    await expect(button(dialog, '印刷する')).toBeFocused();
    await page.keyboard.down('Enter');
    await page.keyboard.up('Enter');
    await expect(dialog).toBeVisible();
    await page.evaluate(() => history.back());
    await expect(dialog).toBeHidden();
    await page.getByRole('tab', { name: '印刷・発送' }).click();
  });

  await test.step('a second click lands on the backdrop, and then on 中止', async () => {
    await button(page, 'まとめて印刷').click();
    await expect(dialog).toBeVisible();
    const secondClick = async () => {
      await page.mouse.down({ clickCount: 2 });
      await page.mouse.up({ clickCount: 2 });
    };
    await secondClick();
    await client.call(fetchPrintFile, { id: 3, claim: 'another-desk' });
    await button(dialog, '印刷する').click();
    await expect(progress).toBeVisible();
    await secondClick();
    await expect(progress).toContainText('No.3: このファイルは、ほかの画面ですでに出力されています');
    await button(progress, '閉じる').click();
    await expectStates(page, '出力済み', '出力済み', '要確認', '未出力');
  });

  await test.step('a reprint counts only once a printer is chosen', async () => {
    for (const answer of ['キャンセル', '印刷する']) {
      await button(page, '印刷 No.1').click();
      await button(page, '再出力する').click();
      await button(dialog, answer).click();
    }
    await expect(page.getByText('No.1をプリンターへ送りました')).toBeVisible();
    await expect(page.getByRole('row', { name: /^No\.1/ })).toContainText('（2回目）');
  });
  expect((await cups.printed()).map(({ pdf }) => invoicesIn(pdf))).toEqual([FILES[0], FILES[1], FILES[0]]);
});

test('a run is saved to one folder, and a cancelled save leaves its file waiting', async ({
  office,
  session,
  desktop,
}) => {
  needsLinux('pdftotext');
  const { url } = await officeWithFiles(office);
  const page = await desktop.start({ server: url });
  await signIn(page, 10);
  await desktop.open('/billing?tab=print');

  await button(page, '保存 No.1').click();
  await answerDialog(session, '名前を付けて保存', 'Escape');
  await expect(page.getByRole('dialog')).toBeHidden();

  await button(page, 'まとめて保存').click();
  await answerDialog(session, '保存先のフォルダー', 'alt+o');
  await expect(page.getByRole('dialog')).toContainText('すべて保存しました');
  const folder = /出力先: (.+)/.exec(await page.getByRole('dialog').innerText())[1];
  const names = readdirSync(folder).filter((name) => name.startsWith('請求書'));
  expect(names.sort().map((name) => invoicesIn(readFileSync(join(folder, name))))).toEqual(FILES);
});
