import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { dateInJapan } from '@shared/japanese/calendar';
import { debitResultOf } from '../src-server/demo/bank-files';
import { hasPoppler, pagesOf } from '../src-server/testing/pdf-text';
import { AGENT, barcodeInText, noticeFile } from '../src-server/testing/store-notices';
import { COLLECTOR, debitContracts } from './support/banking';
import { expect, expectAccessible, test } from './support/fixtures';
import { button, figure, rowsOf, saved, section } from './support/page-parts';

test('a failed debit gets a reminder, whose slip is paid at a store', async ({ page, office }) => {
  test.skip(!hasPoppler, 'The letter is read with pdftotext.');
  const folder = mkdtempSync(join(tmpdir(), 'hiyori-arrears-'));
  const server = await office([['import', ...debitContracts(folder)], ['close', '2026-10'], COLLECTOR]);
  rmSync(folder, { recursive: true });
  const dialog = page.getByRole('dialog');
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  async function takeIn(name, buffer) {
    await page.locator('input[type=file]').setInputFiles({ name, mimeType: 'text/plain', buffer });
    await press('取り込む');
    await expect(dialog).toHaveCount(0);
  }

  await server.openAs(10, '/debits');
  const headers = { 'x-requested-with': 'XMLHttpRequest' };
  await expect(await page.request.put(`${server.url}/api/store-settings`, { data: AGENT, headers })).toBeOK();
  await press('依頼を作成');
  await expect(dialog.getByRole('textbox', { name: '引落日' })).not.toHaveValue('');
  await expect(dialog.getByRole('table', { name: '対象外の請求' })).toBeVisible();
  await takeIn(
    'result.txt',
    debitResultOf(await saved(page, '作成して保存'), ({ index }) => String(index)),
  );

  await server.open('/unpaidinvoice?debit_failed=true');
  const row = rowsOf(page, '未収金の一覧');
  await expect(row).toContainText([/鈴木 ミツ.*未督促.*振替不能: 資金不足/]);
  await press('鈴木 ミツ（D002）の操作');
  await page.getByRole('menuitem', { name: '督促する' }).click();
  await expect(dialog.getByRole('region', { name: '文面' })).toContainText('お引き落としができませんでした');
  await expectAccessible(page);
  const letter = await saved(page, '督促状を作成');
  if (process.env.HIYORI_SCREENSHOTS)
    writeFileSync(join(process.env.HIYORI_SCREENSHOTS, 'reminder.pdf'), letter);
  await expect(row).toContainText([/1回目.*書面/]);
  await expectAccessible(page);

  const { name, bytes } = noticeFile([['01', barcodeInText(pagesOf(letter)[0])]]);
  await server.open('/payments');
  await takeIn(name, bytes);
  await server.open('/unpaidinvoice?debit_failed=true');
  await expect(page.getByText('条件に合う未収金はありません。')).toBeVisible();
  await page.getByRole('tab', { name: '督促の履歴' }).click();
  await page.getByRole('link', { name: /鈴木 ミツ/ }).click();
  await expect(figure(page, '残高')).toHaveText(/^0円/);
  await expect(rowsOf(page, '督促の記録')).toContainText(['督促 1回目（書面）']);
  await expectAccessible(page);
});

test('an administrator switches the schedule on, pulls one reminder and saves the rest', async ({
  page,
  demo,
}) => {
  const dialog = page.getByRole('dialog');
  await demo.openAs(20, '/unpaidinvoice?tab=schedule');
  await expectAccessible(page);
  await button(section(page, '自動督促は使っていません'), '設定').click();
  await dialog.getByLabel('自動で督促する').check();
  await dialog.getByLabel('入金の取込を待つ').uncheck();
  const wording = dialog.getByRole('textbox', { name: '書面・メールの本文' });
  await wording.fill(`${await wording.inputValue()}\n寒い日が続きます。`);
  await expectAccessible(page);
  await button(dialog, '保存する').click();

  const pull = button(page, 'を予定から外す').first();
  const name = (await pull.getAttribute('aria-label')).replace('を予定から外す', '');
  await pull.click();
  await button(page.getByRole('alertdialog'), '外す').click();
  await expect(page.getByRole('row').filter({ hasText: name })).toContainText('督促を保留中');
  await expectAccessible(page);

  await demo.db
    .updateTable('reminder_queue')
    .set({ send_on: dateInJapan(new Date()) })
    .execute();
  await demo.open('/dashboard');
  await expectAccessible(page);
  await page.getByRole('link', { name: /印刷待ちの督促状/ }).click();
  const letters = await saved(page, '件をPDFで保存');
  await expect(rowsOf(page, '最近の出力')).toContainText(['出力済み']);
  await expectAccessible(page);
  if (hasPoppler) expect(pagesOf(letters).join()).toContain('寒い日が続きます。');
});

test('a debt is put on instalments, and its history is opened for a lawyer', async ({ page, demo }) => {
  const dialog = page.getByRole('dialog');
  const first = rowsOf(page, '未収金の一覧').first();
  async function choose(action) {
    await button(first, 'の操作').click();
    await page.getByRole('menuitem', { name: action }).click();
  }
  await demo.openAs(20, '/unpaidinvoice');
  await choose('分割払いを登録');
  await dialog.getByLabel('回数（毎月）').fill('4');
  await expect(dialog.getByRole('textbox', { name: '第4回の金額' })).not.toHaveValue('');
  await expectAccessible(page);
  await button(dialog, '登録する').click();
  await button(page.getByRole('dialog', { name: /分割払いのご案内/ }), '閉じる').click();
  await expect(first).toContainText(/分割 \d+\/\d+ [\d,]+円/);
  await expectAccessible(page);
  await choose('経過記録（弁護士用）');
  await expect(page.getByRole('dialog', { name: /経過記録/ })).toBeVisible();
});
