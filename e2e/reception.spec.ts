import { expect, expectAccessible, test } from './support/fixtures';
import { button, figure, heading, rowsOf, section } from './support/page-parts';

/** A key as it arrives with the IME on. */
const pressWithIme = (page, letter) =>
  page.locator(':focus').dispatchEvent('keydown', { key: 'Process', code: `Key${letter}`, keyCode: 229 });

const titleOf = (region) => region.getByRole('heading', { level: 2 });

test('a clerk clears applications and requests by keyboard, and the ward resubmits', async ({
  page,
  demo,
}) => {
  const { keyboard } = page;
  const dialog = page.getByRole('dialog');
  const open = section(page, '開いている申込み');
  const lines = page.getByRole('list', { name: '申込みの一覧' }).getByRole('listitem');
  async function answer(text) {
    await expect(dialog.getByRole('textbox')).toBeFocused();
    await keyboard.insertText(text);
    await keyboard.press('Enter');
    await expect(dialog).toBeHidden();
  }

  await demo.openAs(25);
  await page.getByRole('link', { name: /受付待ちの申込み/ }).click();
  await expect(open).toContainText('1か月の目安');
  await expectAccessible(page);
  const waiting = await lines.count();
  const second = await lines.nth(1).locator('strong').textContent();

  await keyboard.press('t');
  await expect(button(open, '未処理に戻す')).toBeVisible();
  await pressWithIme(page, 'A');
  await answer('申込書と照合済み');
  await expect(titleOf(open)).toHaveText(second);
  await expect(lines).toHaveCount(waiting - 1);

  await keyboard.press('Shift+X');
  await keyboard.press('a');
  await answer('');
  await expect(page.getByText(/大久保 ミツ.*契約者が決まっていません/)).toBeVisible();
  await lines.filter({ hasText: '大久保 ミツ' }).getByRole('button').click();
  await expect(button(open, '受付')).toBeDisabled();
  await keyboard.press('r');
  await answer('契約者を確認してください');
  await expect(lines.filter({ hasText: '大久保 ミツ' })).toContainText('差戻し');

  await demo.open('/receive?q=C000001');
  const request = section(page, '開いている申請');
  await expect(titleOf(request)).toHaveText('佐藤 花子');
  await expect(request).toContainText('追加：紙おむつプラン（夜間のみ）');
  await expectAccessible(page);
  await keyboard.press('a');
  await answer('承りました');
  await expect(page.getByText('条件に合う申請はありません')).toBeVisible();
  await page.getByRole('tab', { name: '履歴' }).click();
  await expect(figure(request, '回答')).toHaveText('承りました');
  await expect(titleOf(request)).toHaveText('佐藤 花子');

  await demo.openAs(35, '/contracts?process_status=4&q=大久保');
  await rowsOf(page, '契約の一覧').getByRole('link').click();
  await expect(page.getByText('本社から差し戻されました：契約者を確認してください')).toBeVisible();
  await button(page, '申込みを訂正').click();
  await dialog.getByLabel('利用者から見た続柄').selectOption('本人');
  await button(dialog, '再提出').click();
  await expect(page.getByText('本社の受付待ちです')).toBeVisible();
});

test('a nurse reports an end, head office confirms it, and the bills go to a new contractor', async ({
  page,
  demo,
}) => {
  const dialog = page.getByRole('dialog');
  const open = section(page, '開いている終了');
  await demo.openAs(35, '/service-end/contracts?q=C000001');
  await rowsOf(page, '契約の終了の一覧').getByRole('link').click();
  const total = page.getByRole('cell', { name: /^合計（税込）/ });
  const shown = await total.textContent();
  await expect(page.getByLabel('終了理由').getByRole('option', { name: '未払いによる停止' })).toHaveCount(0);
  await page.getByLabel('終了理由').selectOption('退院・退所');
  await expectAccessible(page);
  await button(page, '終了を報告').click();
  await expect(heading(page)).toHaveText('終了の確認');

  await demo.openAs(20, '/service-end?q=C000001');
  await expect(figure(open, '終了理由')).toHaveText('退院・退所');
  await expect(total).toHaveText(shown);
  await expectAccessible(page);
  await page.keyboard.press('a');
  await expect(dialog.getByRole('textbox', { name: '終了日' })).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(open).toContainText('確認済み');

  await page.keyboard.press('o');
  await expect(heading(page)).toHaveText('佐藤 花子');
  await page.keyboard.press('Alt+g');
  await dialog.getByLabel('利用者から見た続柄').selectOption('孫');
  await dialog.getByLabel('氏名').fill('佐藤 健');
  await dialog.getByLabel('フリガナ').fill('サトウ ケン');
  await dialog.getByLabel('理由').fill('長男の入院');
  await button(dialog, '変更').click();
  await button(page.getByRole('alertdialog'), '再発行').click();
  await expect(page.getByText(/請求書を\d+通、再発行しました/)).toBeVisible();

  const { data } = await (await page.request.get(`${demo.url}/api/contracts/1`)).json();
  await demo.open(`/service-users/billdetail/${data.billing.unpaid_invoices[0].id}`);
  await expect(page.getByRole('main')).toContainText('佐藤 健');
});
