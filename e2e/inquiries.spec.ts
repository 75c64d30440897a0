import { expect, expectAccessible, test } from './support/fixtures';
import { button, heading, rowsOf, section } from './support/page-parts';

test('a clerk records a call from the header search, follows it up, and the ward reads it', async ({
  page,
  demo,
}) => {
  const search = page.getByRole('combobox', { name: '全体を検索' });
  const rows = rowsOf(page, '問い合わせの一覧');
  await demo.openAs(10, '/restoinquiries');

  await search.fill('03-9999-0000');
  await page.getByRole('option', { name: '該当なし。未登録の方の問い合わせを記録' }).click();
  await expect(page.getByLabel('折り返し先')).toHaveValue('03-9999-0000');
  await search.fill('佐藤 正治');
  await page
    .getByRole('option', { name: /佐藤 正治/ })
    .first()
    .getByText('問い合わせ')
    .click();
  await expect(page.getByLabel('対象の契約')).toHaveValue(/佐藤 正治/);
  // His caller rang about another user.
  await expect(section(page, '最近の問い合わせ')).toContainText('私物のタオル');

  await search.fill('C000001');
  await expect(page.getByRole('option', { name: /佐藤 花子/ })).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press('Shift+Enter');
  await expect(page.getByLabel('対象の契約')).toHaveValue(/佐藤 花子/);
  await expect(page.getByLabel('お相手（登録済みの方）')).toHaveValue('佐藤 一郎');
  await expect(section(page, '最近の問い合わせ')).toContainText('私物のタオル');
  await expect(page.getByLabel('件名')).toBeFocused();
  await page.keyboard.insertText('<i>寝巻</i>の交換');
  await page.getByLabel('種別').selectOption({ label: '品物・配送' });
  await page.getByLabel('状態').selectOption({ label: '完了' });
  await page.getByLabel('共有').selectOption({ label: '法人と共有' });
  await button(page, '記録する').click();
  await expect(page.getByLabel('回答・対応')).toHaveAccessibleDescription(/完了にするには/);
  await expectAccessible(page);
  await page.getByLabel('回答・対応').fill('明日お届けします');
  await button(page, '記録する').click();

  await expect(heading(page)).toHaveText('佐藤 花子の問い合わせ');
  await expect(rows).toHaveText([/<i>寝巻<\/i>の交換/, /期限超過/, /医療費控除/]);
  await expectAccessible(page);
  await page.getByLabel('期限超過のみ').click();
  await expect(rows).toHaveCount(1);
  await rows.getByRole('link').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('回答・対応').fill('工場で見つかりました');
  await dialog.getByLabel('状態').selectOption({ label: '完了' });
  await expect(dialog.getByLabel('折り返し先')).not.toHaveValue('');
  await dialog.getByLabel('お相手（登録済みの方）').fill('佐藤 正治');
  await page
    .getByRole('option', { name: /佐藤 正治/ })
    .first()
    .click();
  await expect(dialog.getByLabel('折り返し先')).toHaveValue('');
  await expectAccessible(page);
  await button(dialog, '保存').click();
  await expect(page.getByRole('main')).toContainText('条件に合う問い合わせはありません。');

  // Under a filter that is typed and not picked, everyone's rows are neither shown nor exported.
  await demo.open('/restoinquiries');
  const facility = page.getByRole('combobox', { name: '法人' });
  await facility.fill('どこにもない病院');
  await button(page, 'CSV').click();
  await expect(facility).toBeFocused();
  await expect(rows).toHaveCount(0);
  await expectAccessible(page);
  await facility.fill('');
  await expect(rows.first()).toBeVisible();

  await demo.openAs(35, '/contracts/1');
  const shared = section(page, '本社が受けた問い合わせ');
  await expect(shared).toContainText(/明日お届けします.*工場で見つかりました/);
  await expect(shared).not.toContainText('医療費控除');
  await page.getByRole('link', { name: '本社が受けた問い合わせ' }).click();
  await expect(rows).toHaveCount(2);
  await expectAccessible(page);
});
