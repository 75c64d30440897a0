import { expect, expectAccessible, test } from './support/fixtures';
import { button, figure, heading, rowsOf, section } from './support/page-parts';

test('someone is registered twice despite the warning, and then merged', async ({ page, demo }) => {
  await demo.openAs(20, '/service-users/create');
  const [postalCode, address] = [page.getByLabel('郵便番号'), page.getByLabel('住所')];
  await page.getByLabel('氏名').fill('佐藤 華子');
  await page.getByLabel('フリガナ').fill('さとう はなこ');
  await page.getByRole('textbox', { name: '生年月日' }).fill('S15.3.5');
  await expect(page.getByRole('alert')).toContainText('佐藤 花子（フリガナ・生年月日が一致）');

  await postalCode.fill('１００−０００５');
  await expect(address).toHaveValue('東京都千代田区丸の内');
  await postalCode.fill('4980000');
  await button(page, '三重県桑名郡木曽岬町').click();
  await page.keyboard.type('1-2');
  await postalCode.fill('1900022');
  await expect(button(page, '東京都立川市錦町')).toBeVisible();
  await expect(address).toHaveValue('三重県桑名郡木曽岬町1-2');
  await postalCode.fill('0000001');
  await expect(address).toHaveAccessibleDescription(/見つかりませんでした/);
  await page.keyboard.press('Enter');

  await expect(heading(page)).toHaveText('佐藤 華子');
  const oldCode = await figure(page, 'コード').textContent();
  await button(page, '候補を見る').click();
  await expect(rowsOf(page, '名寄せ候補の一覧')).toHaveText([/佐藤 花子.*佐藤 華子.*フリガナ生年月日/]);
  await page.getByRole('link', { name: '比べて統合' }).click();

  await expect(page.getByRole('radio', { name: /木曽岬町/ })).toBeChecked();
  await expect(section(page, '見える範囲の変化')).toContainText(/さくら中央病院.*佐藤 一郎 さんのマイページ/);
  await page.getByRole('radio', { name: '佐藤 華子' }).check();
  await page.getByLabel('同じ方と判断した理由').fill('ご長男に電話で確認');
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await button(page.getByRole('alertdialog'), '統合する').click();

  await expect(figure(page, '統合前のコード')).toHaveText(oldCode);
  await expect(figure(page, '住所')).toContainText('木曽岬町1-2');
  await page.getByLabel('全体を検索').fill(oldCode);
  await expect(page.getByRole('option')).toHaveText([/佐藤 華子.*C000001/]);
});
