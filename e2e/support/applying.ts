import { expect } from './fixtures';
import { button, heading } from './page-parts';
import { expectFitForFamilies, typeBirthday } from './phone';

export const link = (scope, name) => scope.getByRole('link', { name });

/** Waits for a page by its title, and checks it. */
export async function arriveAt(page, title) {
  await expect(heading(page)).toHaveText(title);
  await expectFitForFamilies(page);
}

export async function typeUser(page, name, kana) {
  await page.getByLabel('お名前').fill(name);
  await page.getByLabel('フリガナ').fill(kana);
  await typeBirthday(page.getByRole('group', { name: '生年月日' }), '昭和', 15, 3, 5);
  await page.getByLabel('あなたの続柄').selectOption('子');
}

export async function typeContractor(page, name, kana) {
  await page.getByLabel('お名前').fill(name);
  await page.getByLabel('フリガナ').fill(kana);
  await page.getByLabel('郵便番号').fill('0600001');
  const address = page.getByRole('textbox', { name: '住所' });
  await expect(address).toHaveValue(/^北海道札幌市中央区/);
  await page.keyboard.press('Tab');
  await page.keyboard.type('2-3');
  await expect(address).toHaveValue('北海道札幌市中央区北一条西2-3');
}

export async function enterCode(page, twilio, mobile) {
  await page.getByLabel('確認コード', { exact: true }).fill(await twilio.nextCode(mobile));
  await button(page, '確認する').click();
}

/** From the payment step to the end. */
export async function payAtStoreAndAgree(page, action = 'この内容で申し込む') {
  await page.getByRole('radio', { name: 'コンビニ' }).check();
  await button(page, '最終確認へ').click();
  await page.getByRole('checkbox', { name: '同意します' }).check();
  await button(page, action).click();
}
