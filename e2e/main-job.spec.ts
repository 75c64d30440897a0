import { hasPoppler, pagesOf } from '../src-server/testing/pdf-text';
import { contractPage, monthsAgo, yen } from './support/contract-page';
import { AS_SHIPPED, expect, LOGINS, PASSWORD, test } from './support/fixtures';
import { button, exampleFile, figure, heading, rowsOf, saved, section } from './support/page-parts';

test('from a paper application to a paid invoice', async ({ page, office }) => {
  const last = monthsAgo(1);
  // From the 5th to the month's end, less two whole days away.
  const days = last.length - 4 - 2;
  const total = days * (550 + 130);
  const hiyori = await office([['import', exampleFile('october/prices.csv')]], {}, AS_SHIPPED);

  await test.step('sign in', async () => {
    await hiyori.open('/login/company');
    await page.getByLabel('メールアドレス').fill(LOGINS[10].login);
    await page.getByLabel(/^パスワード\s*\*?$/).fill(PASSWORD);
    await page.keyboard.press('Enter');
    await expect(heading(page)).toHaveText('ダッシュボード');
  });

  await test.step('key in the contract', async () => {
    await page.getByRole('link', { name: '契約登録' }).click();
    await page.getByRole('combobox', { name: '法人' }).fill('さくら');
    await page.getByRole('option', { name: 'さくら中央病院' }).click();
    const user = section(page, '利用者');
    await user.getByLabel('氏名').fill('𠮷田 正');
    await user.getByLabel('フリガナ').fill('よしだ　ただし');
    await user.getByLabel('生年月日').fill('１９３６０７１９');
    await expect(user).toContainText('昭和11年7月19日');
    await user.getByLabel('郵便番号').fill('３９０−０８１１');
    await user.getByLabel('住所').fill('長野県松本市中央1-4');
    await page.getByLabel('利用者から見た続柄').selectOption('本人');
    await page.getByLabel('開始日').fill(last.day(5));
    await page.getByRole('combobox', { name: 'プラン' }).selectOption({ index: 1 });
    await page.getByLabel('飲料水').check();
    await expect(page.getByText('1日あたり 680円')).toBeVisible();
    await page.getByLabel('支払方法').selectOption('銀行振込');
    // Asked for only once the confirmation day has passed.
    const lateReason = page.getByLabel('登録が遅れた理由');
    if (await lateReason.isVisible()) await lateReason.fill('申込書の到着遅れ');
    await page.getByRole('button', { name: '登録', exact: true }).dblclick();
    await expect(heading(page)).toHaveText('𠮷田 正');
  });

  await test.step('record an absence from the calendar', async () => {
    const contract = contractPage(page);
    await button(page, '前の月').click();
    await expect(contract.day(9)).toHaveAccessibleName(new RegExp(`^${last.number}月`));
    await expect(contract.calendar).toContainText(yen(total + 2 * 680));
    await contract.fromDay(9, 'この日から外泊');
    await contract.dialog.getByLabel('戻り日').fill(last.day(12));
    await expect(contract.effect).toContainText('-1,360円');
    await contract.save();
    await expect(contract.day(10)).toHaveAccessibleName(/ 0円 外泊/);
    await expect(contract.calendar).toContainText(`月の合計（税込）${yen(total)}`);
  });

  await test.step('close last month', async () => {
    await page.getByRole('link', { name: '月次締め' }).click();
    await button(page, `${last.name}を締める`).click();
    await expect(page.getByRole('alertdialog')).toContainText(`請求書 1件（合計 ${yen(total)}）`);
    await button(page, '締めて請求書を発行').click();
    await page.getByRole('link', { name: `${last.name}の請求書` }).click();
    await rowsOf(page, '請求書の一覧').getByRole('link').click();
  });

  await test.step('read the PDF', async (step) => {
    step.skip(!hasPoppler, 'pdftotext is not installed');
    const [text] = pagesOf(await saved(page, 'PDFを保存'));
    const [plan, water] = [days * 550, days * 130];
    const amounts = [plan, plan / 11, water, Math.floor((water * 8) / 108)].map(yen);
    for (const words of ['𠮷田正様', `ご請求金額（税込）${yen(total)}`, 'T7123456789012', ...amounts])
      expect(text).toContain(words);
  });

  await test.step('record the payment', async () => {
    await button(page, '入金を登録').click();
    await expect(page.getByLabel('入金額')).toHaveValue(total.toLocaleString('en'));
    await button(page, '登録する').click();
    await expect(page.getByText('入金済', { exact: true })).toBeVisible();
    await page.getByRole('link', { name: '契約詳細' }).click();
    await expect(figure(page, '残高')).toHaveText('0円');
  });
});
