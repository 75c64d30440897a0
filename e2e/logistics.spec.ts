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
  await expect(page.getByText('保存を確認できませんでした。入力した内容は残っています。')).toBeVisible();
  await expect(cell(first, '室内履き')).toHaveValue('1');
  // She goes on, in a cell that the lost save has filled.
  await button(page, `${first.user_name} 室内履きを増やす`).tap();
  await expect(page.getByText('ほかの人が先に記録しました')).toBeHidden();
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
    /室内履き.*2足2,640円/,
  ]);
  await expectAccessible(page);

  await demo.open('/distribution/aggregate');
  await expect(rowsOf(page, '合計の配布').filter({ hasText: '24〜25.5cm' })).toHaveText([
    '室内履き24〜25.5cm020',
  ]);
  await expectAccessible(page);
  expect(String(await saved(page, 'PDFを保存'))).toMatch(/^%PDF/);
});

test('goods are ordered on the ward, shipped by head office, followed by the family and received', async ({
  page,
  demo,
}) => {
  const dialog = page.getByRole('dialog');
  const order = rowsOf(page, '注文の一覧').filter({ hasText: 'テレビ用イヤホン 2個' });
  const record = (filter) => `/service-users/shipment-status/1?record=${encodeURIComponent(filter)}`;

  await demo.openAs(35, '/contracts/1');
  // The menu's items move down when the contract's name arrives above them.
  await expect(button(page, '利用終了')).toBeVisible();
  await page.getByRole('button', { name: 'メニュー', exact: true }).tap();
  await page.getByRole('link', { name: '入荷・出荷' }).tap();
  await button(page, '品物を注文').tap();
  await dialog
    .getByRole('combobox', { name: '品物' })
    .selectOption({ label: 'テレビ用イヤホン　都度 330円' });
  await dialog.getByRole('textbox', { name: '数量' }).fill('２');
  await expectAccessible(page);
  await button(dialog, '注文する').tap();
  await expect(order).toContainText('出荷待ち');

  await page.setViewportSize({ width: 1440, height: 900 });
  await demo.openAs(25);
  await page.getByRole('link', { name: /未完了の注文\s*4\s*件/ }).click();
  await expect(rowsOf(page, '注文の一覧')).toHaveCount(4);
  await expect(order).toBeVisible();
  await expectAccessible(page);
  await button(order, /を出荷$/).click();
  await dialog.getByRole('combobox', { name: '配送業者' }).selectOption('佐川急便');
  await button(dialog, '出荷を登録').click();
  await expect(dialog.getByText('伝票番号を入力してください')).toBeVisible();
  await dialog.getByRole('textbox', { name: '伝票番号' }).fill('1234-5678-9012');
  await button(dialog, '出荷を登録').click();
  await expect(order).toContainText('123456789012');

  await page.getByRole('combobox', { name: '新しい注文' }).fill('C000001');
  await page.getByRole('option', { name: /佐藤 花子/ }).click();
  await expect(dialog).toContainText('佐藤 花子の品物を注文');
  await button(dialog, 'キャンセル').click();

  await page.setViewportSize({ width: 360, height: 740 });
  await demo.openAs(40, '/users/contracts/1');
  await page.getByRole('link', { name: 'お届けの状況を見る' }).tap();
  // On some dates the contract's page names the same goods, so it must be gone first.
  await expect(page.getByRole('heading', { level: 1, name: /お届け/ })).toBeVisible();
  await expect(page.getByRole('region').filter({ hasText: 'イヤホン' })).toContainText(
    /お届け中.*佐川急便.*123456789012/s,
  );
  await expectAccessible(page);

  await page.setViewportSize({ width: 768, height: 1024 });
  await demo.openAs(35, record('{"status":"shipped"}'));
  await expect(rowsOf(page, '注文の一覧')).toContainText(['受領待ち', '受領待ち']);
  await expect(rowsOf(page, '注文の一覧')).toHaveCount(2);
  await expectAccessible(page);
  await button(order, /を受領$/).tap();
  await button(dialog, '受領を登録').dblclick();
  await expect(order).toHaveCount(0);
  await demo.open(record('{'));
  await expect(page.getByText('絞り込み条件を読み取れない')).toBeVisible();
  await expect(order).toContainText('受領済み');
  await demo.open('/distribution');
  await page.getByRole('combobox', { name: '病棟' }).selectOption('4階西病棟');
  await expect(page.getByRole('textbox', { name: '佐藤 花子 テレビ用イヤホン' })).toHaveValue('2');
  await expect(button(page, '佐藤 花子 テレビ用イヤホンを減らす')).toBeDisabled();
  await expectAccessible(page);
  await demo.open('/distribution-history/1');
  await expect(rowsOf(page, '配布の一覧').filter({ hasText: '出荷の受領' })).toHaveText([/2個660円/]);
});
