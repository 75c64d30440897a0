import { expect, expectAccessible, test } from './support/fixtures';
import { button, heading, section } from './support/page-parts';
import { expectFitForFamilies, PHONE } from './support/phone';

test('a family chooses direct debit, and follows its form as head office handles it', async ({
  page,
  demo,
}) => {
  const progress = section(page, '口座振替のお手続き');
  const dialog = page.getByRole('dialog');
  await page.setViewportSize(PHONE);
  await demo.openAs(40, '/users/contracts/update/1');
  await page.getByRole('radio', { name: '口座振替' }).check();
  await page.getByRole('textbox', { name: '金融機関' }).fill('0001');
  await page.getByRole('textbox', { name: '支店' }).fill('001');
  await page.getByLabel('口座番号').fill('7654321');
  await page.getByLabel('口座名義').fill('サトウ イチロウ');
  await button(page, 'この内容で保存する').click();
  await expect(progress).toContainText('依頼書を郵送します');
  const download = page.waitForEvent('download');
  await button(page, '郵送を待たず、自分で印刷する').click();
  expect((await download).suggestedFilename()).toContain('口座振替依頼書');
  await expect(progress).toContainText('依頼書を保存');
  await expectFitForFamilies(page);
  await button(page, '印刷できないので、郵送を頼む').click();
  await expect(progress).toContainText('依頼書を郵送します');

  await page.setViewportSize({ width: 1440, height: 900 });
  await demo.openAs(25);
  await page.getByRole('link', { name: /発送する振替依頼書/ }).click();
  await expect(page.getByRole('row', { name: /サトウ イチロウ/ })).toContainText('発送待ち');
  await expectAccessible(page);
  await button(page, 'まとめて印刷').click();
  await expect(button(dialog, '依頼書を表示・印刷')).toBeVisible();
  await expectAccessible(page);
  await button(dialog, '記録する').click();
  await expect(button(page, 'まとめて印刷')).toBeHidden();

  await demo.open('/debits?tab=mandates&state=requested');
  await button(page, 'このページを選択').click();
  await button(page, '依頼書の印刷・記録').click();
  await expect(dialog.getByLabel('記録すること')).toHaveValue('');

  await demo.openAs(40, '/users/');
  await expect(progress).toContainText('依頼書を発送');
});

test('what head office states is on the public pages, which need no login', async ({ page, demo }) => {
  await demo.openAs(10, '/companymaster/show/1');
  await button(page, '記載を変更').click();
  await page.getByLabel('電話の受付時間').fill('毎日 8:00〜20:00');
  await expectAccessible(page);
  await button(page, '保存する').click();
  await expect(section(page, '公開ページ')).toContainText(/\/legal\/commerce\/1.*毎日 8:00/s);
  await expect(page.getByRole('dialog')).toBeHidden();
  await expectAccessible(page);

  await page.context().clearCookies();
  await page.setViewportSize(PHONE);
  await demo.open('/login/user');
  await expectAccessible(page);
  for (const title of ['特定商取引法に基づく表記', 'プライバシーポリシー']) {
    await demo.open(await page.getByRole('link', { name: title }).getAttribute('href'));
    await expect(heading(page)).toHaveText(title);
    await expect(page.getByRole('main')).toContainText('毎日 8:00〜20:00');
    await expectFitForFamilies(page);
  }
});
