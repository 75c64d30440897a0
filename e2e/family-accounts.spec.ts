import { expect, LOGINS, PASSWORD, test } from './support/fixtures';
import { button, heading, section } from './support/page-parts';
import { expectFitForFamilies, PHONE, smsTo, typeBirthday, typeCode } from './support/phone';

test.use({ viewport: PHONE });

const SISTER = '09000000002';
const NEW_NUMBER = '08000000003';

test('an invited relative registers, pays by card, resets, moves to a new number, and is then removed', async ({
  page,
  demo,
}) => {
  const link = (name) => page.getByRole('link', { name });
  async function at(title) {
    await expect(heading(page)).toHaveText(title);
    await expectFitForFamilies(page);
  }
  async function logOut() {
    await button(page, 'ログアウト').click();
    await expect(page).toHaveURL(`${demo.url}/login/user`);
  }

  await demo.open('/');
  await expectFitForFamilies(page);
  await demo.open('/users/');
  await at('ご契約者ログイン');
  await link('はじめての方').click();
  await at('マイページの登録');
  await page.getByLabel('携帯番号').fill('０９０－００００－０００２');
  await button(page, '確認コードを受け取る').click();
  await at('確認コードの入力');
  await page.reload();
  await typeCode(page, demo, SISTER);

  await at('携帯番号を確認しました');
  await page.reload();
  await typeBirthday(page, '昭和', 15, 3, 6);
  await button(page, '確認する').click();
  await expect(page.getByRole('alert')).toContainText('一致しません');
  await typeBirthday(page, '昭和', 1940, 3, 5);
  await button(page, '確認する').click();
  await at('パスワードの設定');
  await link('設定せずにマイページへ').click();
  await expect(page.getByRole('main')).toContainText('高橋 恵子');

  await demo.open('/users/payment-redirect');
  await expect(section(page, 'お支払いの内容')).toContainText('佐藤 花子 様');
  await at('クレジットカードでのお支払い');
  await button(page, 'カード番号の入力へ進む').click();
  await expect(section(page, 'カード決済のシミュレーション')).toContainText('デモ用');
  await button(page, '支払ったことにする').click();
  await expect(section(page, 'お支払いが完了しました')).toBeVisible();
  await at('クレジットカードでのお支払い');
  await expect(page.getByRole('contentinfo').getByRole('link')).toHaveText([/特定商取引法/, /プライバシー/]);
  await expect(button(page, 'ログアウト')).toBeHidden();
  await link('ご請求の一覧へ').click();
  await logOut();

  await link('パスワードをお忘れの方').click();
  await at('パスワードの再設定');
  await page.getByLabel('携帯番号').fill(SISTER);
  await button(page, '確認コードを受け取る').click();
  await typeCode(page, demo, SISTER);
  await page.getByLabel('新しいパスワード').fill(PASSWORD);
  await button(page, 'パスワードを設定する').click();
  await expect(heading(page)).toHaveText('マイページ');
  await logOut();

  await demo.open('/users/mobile-change');
  await expect(heading(page)).toHaveText('ご契約者ログイン');
  await page.getByLabel('携帯番号').fill(SISTER);
  await button(page, 'パスワードなしでログイン').click();
  await at('確認コードでログイン');
  await typeCode(page, demo, SISTER);
  await at('携帯番号の変更');
  await page.getByLabel('新しい携帯番号').fill(NEW_NUMBER);
  await button(page, '確認コードを受け取る').click();
  await at('確認コードの入力');
  await typeCode(page, demo, NEW_NUMBER);
  await expect(heading(page)).toHaveText('マイページ');
  expect(await smsTo(page, demo, SISTER)).toContain('変更されました');
  await logOut();

  await page.getByLabel('携帯番号').fill(LOGINS[40].login);
  for (const password of ['not-the-password', PASSWORD]) {
    await page.getByLabel('パスワード', { exact: true }).fill(password);
    await page.keyboard.press('Enter');
    if (password !== PASSWORD)
      await expect(page.getByLabel('携帯番号')).toHaveAccessibleDescription(
        '携帯番号またはパスワードが違います',
      );
  }
  await expect(heading(page)).toHaveText('マイページ');
  await demo.open('/dashboard');
  await expect(page).toHaveURL(`${demo.url}/users/`);
  await demo.open('/users/contractor/invite');
  await at('ご家族の招待');
  await expect(section(page, '招待したご家族')).toContainText(/高橋 恵子 様.*登録済み/);
  await button(page, '招待を取り消す').click();
  await button(page.getByRole('alertdialog'), '取り消す').click();
  await expect(section(page, '招待したご家族')).toBeHidden();
});
