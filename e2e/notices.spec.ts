import { expect, expectAccessible, test } from './support/fixtures';
import { button, rowsOf, section } from './support/page-parts';

test('a clerk edits a template, schedules, cancels and sends notices, and clears a failure', async ({
  page,
  demo,
}) => {
  const dialog = page.getByRole('dialog');
  const question = page.getByRole('alertdialog');
  const body = dialog.getByRole('textbox', { name: '本文' });
  const notice = rowsOf(page, '通知の一覧').filter({ hasText: '年末年始' });

  await demo.openAs(25, '/notificationrevres?tab=templates');
  await button(page, '臨時の連絡（ご家族へSMS）を編集').click();
  await body.fill('年末年始も<b>通常どおり</b>お届けします。');
  await button(dialog, '会社名').click();
  await expect(section(page, 'プレビュー')).toContainText(
    '<b>通常どおり</b>お届けします。株式会社ひよりケアサービス',
  );
  await button(dialog, '保存').click();
  await expect(dialog).toHaveCount(0);
  await expectAccessible(page);

  await page.getByRole('tab', { name: '予約', exact: true }).click();
  await button(page, '通知を予約').click();
  await dialog.getByRole('combobox', { name: '種類' }).selectOption('請求額確定日の案内');
  await expect(dialog.getByRole('textbox', { name: '件名' })).toHaveValue(/確定日/);
  await dialog.getByRole('combobox', { name: '種類' }).selectOption('臨時の連絡');
  await dialog.getByRole('combobox', { name: '方法' }).selectOption('ご家族へSMS');
  await expect(body).toHaveValue(/^年末年始/);
  await expect(dialog.getByRole('status')).toContainText(/いまの対象は [1-9]\d*件/);
  await dialog.getByRole('textbox', { name: '時刻' }).fill('21:00');
  await button(dialog, '予約する').click();
  await expect(question).toContainText(/[1-9]\d*件のSMSを予約しますか？.*すべての法人/);
  await button(question, '予約する').click();
  await expect(dialog.getByText('SMSを送れるのは、9時から20時までです')).toBeVisible();
  await expectAccessible(page);
  await dialog.getByRole('textbox', { name: '時刻' }).fill('9時30分');
  await button(dialog, '予約する').click();
  await button(question, '予約する').click();
  await expect(notice).toContainText(/9:30.*予約中/);
  await button(notice, /の操作$/).click();
  await page.getByRole('menuitem', { name: '取消' }).click();
  await button(question, '取り消す').click();
  await expect(notice).toContainText('取消');

  await button(page, '通知を予約').click();
  await dialog.getByRole('combobox', { name: '種類' }).selectOption('臨時の連絡');
  await dialog.getByRole('combobox', { name: '方法' }).selectOption('法人へメール');
  await dialog.getByRole('textbox', { name: '件名' }).fill('配送日の変更');
  await body.fill('来週の配送は火曜日です。');
  await dialog.getByRole('radio', { name: 'いますぐ' }).check();
  // A name that is typed and not picked is not "every facility".
  const facility = dialog.getByRole('combobox', { name: '法人' });
  await facility.click();
  const name = await page.getByRole('listbox').getByRole('option').first().locator('p').innerText();
  await facility.fill(name);
  await button(dialog, 'いますぐ送信').click();
  await expect(facility).toHaveAccessibleDescription('候補から選ぶか、空欄にしてください');
  await expect(facility).toHaveValue(name);
  await expect(question).toHaveCount(0);
  await expectAccessible(page);
  await page.getByRole('option', { name }).click();
  await button(dialog, 'いますぐ送信').click();
  await expect(question).toContainText(name);
  await expectAccessible(page);
  await button(question, '送信する').click();
  await expect(rowsOf(page, '通知の一覧').filter({ hasText: '配送日の変更' })).toContainText(
    /送信済み送信 [1-9]/,
  );
  await expectAccessible(page);

  await expect(page.getByRole('link', { name: '失敗 1' })).toBeVisible();
  await demo.open('/dashboard');
  await page.getByRole('link', { name: /送信に失敗した通知\s*1\s*件/ }).click();
  await expect(rowsOf(page, '送信結果の一覧')).toContainText(['送信失敗']);
  await expectAccessible(page);
  await button(page, /対応済みにする$/).click();
  await expect(page.getByText('条件に合う送信結果はありません。')).toBeVisible();
  await page.getByRole('combobox', { name: '結果' }).selectOption('失敗（対応済み）');
  await button(page, /に再送$/).click();
  await expect(page.getByText('再送を受け付けました')).toBeVisible();
});
