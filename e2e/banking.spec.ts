import { isFarDate } from '../src-shared/rules/far-dates';
import { dateInJapan } from '../src-shared/japanese/calendar';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { debitResultOf, transferFileOf } from '../src-server/demo/bank-files';
import { COLLECTOR, debitContracts } from './support/banking';
import { expect, expectAccessible, test } from './support/fixtures';

test('a clerk requests debits, learns of a failure, and matches the transfers that follow', async ({
  page,
  office,
}) => {
  const folder = mkdtempSync(join(tmpdir(), 'hiyori-banking-'));
  const server = await office([['import', ...debitContracts(folder)], ['close', '2026-10'], COLLECTOR]);
  rmSync(folder, { recursive: true });
  const dialog = page.getByRole('dialog');
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  const tab = (name) => page.getByRole('tab', { name }).click();
  const choose = (buffer) =>
    page.locator('input[type=file]').setInputFiles({ name: 'bank.txt', mimeType: 'text/plain', buffer });

  await server.openAs(10, '/debits');
  await press('依頼を作成');
  await expect(dialog.getByRole('table', { name: '対象外の請求' })).toContainText('口座が未登録');
  await expect(dialog.getByRole('textbox', { name: '引落日' })).not.toHaveValue('');
  await expectAccessible(page);
  const download = page.waitForEvent('download');
  await press('作成して保存');
  const request = readFileSync(await (await download).path());

  await choose(request);
  await expect(dialog).toContainText('これは銀行へ送る依頼ファイルです');
  await press('閉じる');
  await choose(debitResultOf(request, ({ index }) => String(index)));
  await expect(dialog).toContainText('振替済 1件 5,500円、振替不能 1件 5,500円');
  await press('取り込む');
  await page.getByRole('link', { name: '1件' }).click();
  await expect(page.getByRole('row', { name: /鈴木 ミツ/ })).toContainText('資金不足');
  await tab('振替口座');
  await expect(page.getByRole('row', { name: /鈴木 ミツ/ })).toContainText(/記号 14030.*12345671/);
  await expectAccessible(page);
  await press('このページを選択');
  await press('状態を変更');
  await dialog.getByLabel('新しい状態').selectOption('stopped');
  await press('変更する');
  await expect(page.getByRole('row', { name: /鈴木 ミツ/ })).toContainText('停止');
  await tab('設定');
  await expect(page.getByLabel('委託者コード')).toHaveValue('0012345678');
  await expectAccessible(page);

  await server.open('/payments');
  const on = '2026-11-30';
  await choose(
    transferFileOf([
      { on, name: 'ｽｽﾞｷ ﾐﾂ', amount: 5_060 },
      { on, name: 'ﾀﾅｶ ｲﾁﾛｳ', amount: 5_500 },
    ]),
  );
  await press('取り込む');
  const line = page.getByRole('region', { name: '振込の内容' });
  await expect(line).toContainText('差額の440円は振込手数料とみられます');
  await expectAccessible(page);
  await page.keyboard.press('1');
  await expect(dialog.getByLabel('振込手数料')).toHaveValue('440');
  await expectAccessible(page);
  await page.keyboard.press('Enter');

  await expect(line).toContainText('タナカ イチロウ');
  await page.keyboard.press('m');
  await dialog.getByRole('combobox', { name: '請求先を追加' }).fill('えんどう');
  await page.getByRole('option', { name: /遠藤 トメ/ }).click();
  await expect(dialog.getByRole('status')).toHaveText('振込の全額を充てます。');
  await dialog.getByRole('button', { name: '消し込む' }).click();
  await expect(page.getByText('消込待ちの振込はありません。')).toBeVisible();

  await press('入金を手入力');
  await dialog.getByRole('combobox', { name: '請求先' }).fill('えんどう');
  await page.getByRole('option', { name: /遠藤 トメ/ }).click();
  await dialog.getByLabel('入金額').fill('5500');
  await dialog.getByRole('textbox', { name: '入金日' }).fill('2026/11/28');
  await dialog.getByLabel('入金方法').selectOption({ label: '銀行振込' });
  await press('登録する');
  await expect(dialog).toContainText(/タナカ イチロウ 5,500円）を消込済みです/);
  await expectAccessible(page);
  await dialog.getByRole('checkbox', { name: /別の入金/ }).check();
  await press('登録する');
  if (isFarDate('2026-11-28', dateInJapan(new Date())))
    await page.getByRole('button', { name: 'この日付で登録' }).click();
  await expect(dialog).toBeHidden();

  await tab('振込の設定');
  await expect(page.getByRole('row', { name: /タナカ イチロウ/ })).toContainText('遠藤 トメ');
  await server.open('/service-users/bill');
  await expect(page.getByRole('row', { name: /入金済/ })).toHaveCount(3);
  await expect(page.getByRole('row', { name: /鈴木 ミツ/ })).toContainText('振替不能: 資金不足');
});
