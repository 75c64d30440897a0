import { expect, expectAccessible, test } from './support/fixtures';
import { button, rowsOf, saved } from './support/page-parts';

test.use({ viewport: { width: 1024, height: 768 }, hasTouch: true });

const headers = { 'x-requested-with': 'XMLHttpRequest' };

test("a nurse records a ward's day by touch and keyboard, through a lost answer and a colleague's save", async ({
  page,
  demo,
}) => {
  await demo.openAs(35, '/distribution');
  const api = `${demo.url}/api/distributions/sheet`;
  const { date, menus, rows } = (await (await page.request.get(api)).json()).data;
  const [first, second] = rows.filter(({ remark }) => remark === null);
  const cell = ({ user_name }, item) => page.getByRole('textbox', { name: `${user_name} ${item}` });
  const status = page.getByRole('status').filter({ hasText: '未保存' });

  await button(page, '全員を予定どおりに入力').tap();
  await button(page, `${first.user_name} 室内履きを増やす`).tap();
  await page.getByRole('combobox', { name: `${first.user_name} 室内履きの規格` }).selectOption('24〜25.5cm');
  await expect(status).toContainText('請求 +1,320円');
  await expect(page.getByRole('rowheader', { name: /^合計/ })).toBeInViewport();
  await expectAccessible(page);

  // The server takes the save, and its answer never arrives.
  await page.route(api, (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await button(page, '保存').tap();
  await expect(page.getByText('保存できませんでした。入力した内容は残っています。')).toBeVisible();
  await expect(cell(first, '室内履き')).toHaveValue('1');
  await button(page, '保存').tap();
  await expect(status).toHaveText('未保存の入力はありません');

  await cell(second, '室内履き').focus();
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.type('2');
  await expect(cell(second, 'テレビ用イヤホン')).toHaveValue('2');
  const menu_id = menus.find(({ name }) => name === 'テレビ用イヤホン').id;
  const entries = [{ contract_id: second.contract_id, menu_id, quantity: 1 }];
  await expect(await page.request.post(api, { data: { date, entries }, headers })).toBeOK();
  await page.keyboard.press('Control+Enter');
  await expect(page.getByText('記録済み 1／自分 2')).toBeVisible();
  await page.setViewportSize({ width: 768, height: 1024 });
  await expectAccessible(page);
  await button(page, '合計する').tap();
  await cell(second, 'テレビ用イヤホン').press('Control+Enter');
  await expect(status).toHaveText('未保存の入力はありません');
  await expect(cell(second, 'テレビ用イヤホン')).toHaveValue('3');

  await page.getByRole('link', { name: first.user_name }).tap();
  await expect(rowsOf(page, '配布の一覧').filter({ hasText: '24〜25.5cm' })).toHaveText([
    /室内履き.*1足1,320円/,
  ]);
  await expectAccessible(page);

  await demo.open('/distribution/aggregate');
  await expect(rowsOf(page, '合計の配布').filter({ hasText: '24〜25.5cm' })).toHaveText([
    '室内履き24〜25.5cm010',
  ]);
  await expectAccessible(page);
  expect(String(await saved(page, 'PDFを保存'))).toMatch(/^%PDF/);
});
