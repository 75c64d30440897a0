import iconv from 'iconv-lite';
import { transferFileOf } from '../src-server/demo/bank-files';
import { expect, expectAccessible, test } from './support/fixtures';
import { button, figure, rowsOf, saved, section } from './support/page-parts';

test('an accountant checks a month against its rows and the journal, exports it and locks it', async ({
  page,
  demo,
}) => {
  await demo.openAs(20, '/billing?tab=books');
  const ties = rowsOf(page, '仕訳との照合');
  await expect(ties.first()).toContainText('一致');
  await expect(ties.filter({ hasText: '不一致' })).toHaveCount(0);
  await expectAccessible(page);

  await rowsOf(page, '月末の年齢表').filter({ hasText: '期限前' }).getByRole('link').click();
  await expect(rowsOf(page, '月末の未入金の一覧').first()).toContainText('請求');
  await expectAccessible(page);
  await page.getByRole('link', { name: '月次決算に戻る' }).click();

  await rowsOf(page, '預り金と未収入金').filter({ hasText: 'コンビニ' }).getByRole('link').click();
  await expect(figure(page, '当月の収納')).toContainText('円');
  await expectAccessible(page);
  await page.getByRole('link', { name: '月次決算に戻る' }).click();

  await button(page, '科目の設定').click();
  await page.getByLabel('会計ソフト').selectOption('yayoi');
  await page.getByRole('group', { name: '売上', exact: true }).getByLabel('部門').fill('{法人名}');
  await expectAccessible(page);
  await button(page, '保存する').click();
  await expect(page.getByLabel('形式')).toHaveValue('yayoi');
  expect(iconv.decode(await saved(page, '仕訳を保存'), 'cp932')).toMatch(
    /^2000,.*,売上高,,[^,]+病院,課税売上込10%,/m,
  );

  await button(page, 'この月をロック').click();
  await button(page, 'ロックする').click();
  await expect(page.getByText('ロック済み')).toBeVisible();
  await expect(section(page, '残っている作業')).toHaveCount(0);
});

test("a clerk clears Stripe's payout against its bank line", async ({ page, demo }) => {
  await demo.openAs(25, '/payments');
  const buffer = transferFileOf([{ on: '2026-01-05', name: 'ｽﾄﾗｲﾌﾟｼﾞﾔﾊﾟﾝ(ｶ', amount: 964 }]);
  await page.request.post(`${demo.url}/api/payment-files`, {
    headers: { 'X-Requested-With': 'XMLHttpRequest' },
    multipart: { files: { name: 'bank.txt', mimeType: 'text/plain', buffer } },
    failOnStatusCode: true,
  });
  await demo.open('/payments?q=964');
  await button(page, '代行会社の送金').click();
  await expect(page.getByLabel('送金元')).toHaveValue('3');
  await page.getByLabel('手数料を引く前の額').fill('1,000');
  await expect(figure(page, '手数料')).toHaveText('36円');
  await expectAccessible(page);
  await button(page, '登録する').click();
  await expect(page.getByText('送金を登録しました')).toBeVisible();
});

test('a large back-dated cash payment waits for an administrator', async ({ page, demo }) => {
  await demo.openAs(25, '/payers/5');
  await button(page, '入金を登録').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('入金額').fill('900000');
  await dialog.getByLabel('入金方法').selectOption({ label: '現金' });
  await dialog
    .getByLabel('入金日')
    .first()
    .fill(new Date(Date.now() - 3 * 86_400_000).toISOString().slice(0, 10));
  await button(dialog, '登録する').click();
  await expect(page.getByRole('alertdialog')).toContainText('50,000円を超える過去の日付の現金入金');
  await button(page, '承認を依頼').click();
  await expect(dialog).toBeHidden();
  await expect(section(page, '元帳')).toContainText('承認待ち：過去の日付の現金入金 900,000円');

  await demo.openAs(20);
  await page.getByRole('link', { name: '返金・値引きなどの承認' }).click();
  await expect(rowsOf(page, '承認依頼の一覧')).toContainText('900,000円');
  await expectAccessible(page);
  await button(rowsOf(page, '承認依頼の一覧'), '承認').click();
  await button(page, '承認して登録').click();
  await expect(page.getByText('承認して、登録しました')).toBeVisible();
  await demo.open('/payers/5');
  await expect(section(page, '元帳')).toContainText('900,000円');
});
