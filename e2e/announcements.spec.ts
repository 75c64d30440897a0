import { otherPage } from './support/chat';
import { expect, expectAccessible, test } from './support/fixtures';
import { button, heading, rowsOf, section } from './support/page-parts';
import { expectFitForFamilies, PHONE } from './support/phone';

const TITLE = '面会時間の<b>変更</b>';

test('an announcement is drafted, scheduled, published to one facility, read and withdrawn', async ({
  page,
  demo,
  browser,
}) => {
  const phone = await otherPage(browser, demo.url, 40, '/users/', { viewport: PHONE });
  const badge = (count) =>
    phone.getByRole('contentinfo').getByRole('link', { name: `お知らせ 未読${count}件` });
  const row = rowsOf(page, 'お知らせの一覧').filter({ hasText: TITLE });
  const timing = (label) => page.getByRole('combobox', { name: '公開', exact: true }).selectOption({ label });

  await demo.openAs(25, '/announcement/create');
  await page.getByLabel('件名').fill(TITLE);
  await page.getByRole('textbox', { name: '本文' }).fill('来週から\n14時〜17時になります。');
  await page.getByLabel('ご家族').check();
  await page.getByLabel('対象の法人').selectOption({ label: '法人を選ぶ' });
  await expect(section(page, '読める人数（現時点）')).toContainText('ご家族0人');
  await page.getByLabel('法人を追加').fill('さくら');
  await page.getByRole('option', { name: /さくら中央病院/ }).click();
  await expect(section(page, '読める人数（現時点）')).toContainText(/ご家族[1-9]/);
  await expect(section(page, 'プレビュー')).toContainText(TITLE);
  await button(page, '下書きを保存').click();
  await expect(row).toContainText('下書きご家族さくら中央病院');

  await row.getByRole('link').click();
  await timing('日時を指定して公開');
  await page.getByRole('textbox', { name: '公開日' }).fill('2099/1/5');
  await expectAccessible(page);
  await button(page, '公開を予約する').click();
  await expect(page.getByRole('alertdialog')).toContainText(/対象の法人.*\d+人/);
  await button(page.getByRole('alertdialog'), '予約する').click();
  await expect(row).toContainText(/予約中.*2099\/01\/05 09:00/);
  await expectAccessible(page);
  await expect(badge(1)).toBeVisible();

  await row.getByRole('link').click();
  await timing('すぐに公開');
  await button(page, '公開する').click();
  await button(page.getByRole('alertdialog'), '公開する').click();
  await expect(page.getByText('公開しました')).toBeVisible();
  await expect(badge(2)).toBeVisible();
  await expectFitForFamilies(phone);
  await phone.getByRole('link', { name: '新しいお知らせがあります' }).click();
  await expect(phone.getByRole('main').getByRole('link', { name: '未読' })).toHaveText([
    /面会時間/,
    /臨時休業/,
  ]);
  await expectFitForFamilies(phone);
  await phone.getByRole('link', { name: TITLE }).click();
  await expect(heading(phone)).toHaveText(TITLE);
  await expect(badge(1)).toBeVisible();
  await expectFitForFamilies(phone);
  await phone.goBack();
  await expect(phone.getByRole('link', { name: TITLE })).toBeVisible();

  await row.getByRole('link').click();
  await expect(page.getByRole('main')).toContainText('既読 1人');
  await button(page, '取り下げ').click();
  await button(page, '取り下げる').click();
  await expect(row).toContainText('取り下げ');
  await expect(phone.getByRole('link', { name: TITLE })).toHaveCount(0);
  await phone.context().close();

  await demo.openAs(35);
  await page.getByRole('link', { name: 'お知らせ（未読2件）' }).click();
  await expect(rowsOf(page, 'お知らせの一覧')).toHaveText([/臨時休業.*未読/, /納品時間.*未読/]);
  await expectAccessible(page);
  await page.getByRole('link', { name: '納品時間の変更' }).click();
  await expect(page.getByRole('link', { name: 'お知らせ（未読1件）' })).toBeVisible();
});
