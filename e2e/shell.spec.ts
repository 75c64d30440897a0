import { expect, test } from './support/fixtures';
import { button, heading, rowsOf } from './support/page-parts';

const menuOf = (page, name) => page.getByRole('navigation', { name });

test('the header, the two views and the search', async ({ page, demo }) => {
  await demo.openAs(20);
  const header = page.getByRole('banner');
  await expect(header).toContainText(/当社.*ひよりケアサービス.*本社管理者/);
  await expect(page.getByRole('note')).toContainText('請求額確定日は毎月5日です');

  await button(header, '法人表示').click();
  await page.reload();
  await expect(page.getByRole('heading', { name: '請求額（法人請求）' })).toBeVisible();
  await expect(menuOf(page, 'メインメニュー')).toContainText(/法人請求.*病棟.*メニュー/);
  await expect(menuOf(page, 'メインメニュー')).not.toContainText('契約登録');

  await page.keyboard.press('Alt+s');
  await page.keyboard.insertText('ｻﾄｳﾊﾅｺ');
  await expect(page.getByRole('option', { name: /佐藤 花子/ })).toBeVisible();
  await page.keyboard.press('Escape');
  await page.keyboard.insertText('０９０－００００－０００１');
  await page.keyboard.press('Enter');
  await expect(heading(page)).toHaveText('佐藤 正治');

  await demo.openAs(35);
  await expect(header).toContainText(/法人向け.*さくら中央病院.*法人担当者・.*ひよりケアサービス/);
  await expect(header.getByRole('combobox').or(button(header, '法人表示'))).toHaveCount(0);
  await expect(menuOf(page, 'メインメニュー').getByRole('link')).toHaveText([
    'ダッシュボード',
    '病棟ボード',
    '利用状況',
    '配布入力',
    '配布集計',
    '注文・出荷',
    '契約一覧',
    '契約登録',
    '変更の申請',
    '終了の確認',
    '利用者・契約者',
    'チャット',
    '本社が受けた問い合わせ',
    'お知らせ',
    '病棟',
    '料金表・ポスター',
  ]);
});

test('access keys work, with the IME on too, and 戻る restores the page', async ({ page, demo }) => {
  await demo.openAs(10, '/contracts?sort=-contract_no&per_page=200&page=2');
  const dialog = page.getByRole('dialog');
  const withIme = (code) =>
    page.locator('body').dispatchEvent('keydown', { key: 'Process', code, keyCode: 229, altKey: true });
  await rowsOf(page, '契約の一覧').getByRole('link', { name: 'C000001' }).click();
  await expect(heading(page)).toHaveText('佐藤 花子');

  for (const [key, title] of Object.entries({ a: '利用者情報編集', w: '契約者情報編集', g: '契約者変更' })) {
    await page.keyboard.press(`Alt+${key}`);
    await expect(dialog).toHaveAccessibleName(title);
    await page.keyboard.press('Alt+z');
    await expect(dialog).toHaveAccessibleName(title);
    await button(dialog, 'キャンセル').click();
    await expect(dialog).toBeHidden();
  }

  await page.keyboard.press('Alt+r');
  await page.getByRole('link', { name: '契約編集' }).hover();
  await expect(page.getByRole('tooltip')).toHaveText(
    'サービス継続中もしくはステータスが受付完了ではありません',
  );
  await expect(dialog).toBeHidden();

  await page.getByRole('link', { name: '請求・入金・売掛' }).click();
  await expect(page).toHaveTitle('請求・入金');
  await expect(menuOf(page, '契約メニュー')).toContainText('C000001');
  await withIme('KeyZ');
  await expect(page).toHaveURL(/\/contracts\/1$/);
  await expect(heading(page)).toHaveText('佐藤 花子');

  await withIme('KeyT');
  await expect(page.getByRole('combobox', { name: '利用者', exact: true })).toHaveValue('佐藤 花子');
  await page.keyboard.press('Alt+z');
  await expect(page).toHaveURL(/per_page=200&page=2$/);
  await expect(heading(page)).toHaveText('契約一覧');

  await button(page, 'メニュー').click();
  await expect(menuOf(page, 'メインメニュー')).toBeHidden();
  await page.keyboard.press('Alt+m');
  await expect(menuOf(page, 'メインメニュー').getByRole('link').first()).toBeFocused();
  await page.keyboard.press('Alt+1');
  await expect(heading(page)).toHaveText('ダッシュボード');
});

test('the overlay covers a request, and a toast closes on a click or by itself under the pointer', async ({
  page,
  demo,
}) => {
  await demo.openAs(25, '/contracts/1?edit=user');
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route('**/api/users/1', (route) => held.then(() => route.continue()));
  await button(page, '保存').click();
  const overlay = page.getByLabel('読み込み中');
  await expect(overlay).toBeVisible();
  release();

  const toast = page.getByText('保存しました');
  await toast.hover();
  await expect(overlay).toBeHidden();
  expect((await toast.boundingBox()).x).toBeGreaterThan(1000);
  await expect(toast).toBeHidden();

  await page.clock.install();
  await page.keyboard.press('Alt+a');
  await button(page, '保存').click();
  await toast.click();
  await expect(toast).toBeHidden();
});

test('a visitor is led home, or to a notice while the company is stopped', async ({ page, office }) => {
  const running = await office();
  await running.open('/contracts/1');
  await expect(page).toHaveURL(`${running.url}/`);
  await expect(page).toHaveTitle('ひより商事');
  await running.open('/no/such/page');
  await expect(heading(page)).toHaveText('ページが見つかりません');

  await running.db
    .updateTable('companies')
    .set({ system_status: 2, stop_notice: '18時に再開します' })
    .execute();
  for (const path of ['/', '/contracts']) {
    await running.open(path);
    await expect(page.getByText('18時に再開します')).toBeVisible();
    await expect(page).toHaveURL(/\/dashboard$/);
  }
  await running.openAs(10, '/contracts');
  await expect(page.getByText('契約はまだありません')).toBeVisible();
});

test('a press that began before the overlay rose still counts, and the next is held back', async ({
  page,
  demo,
}) => {
  await demo.openAs(25, '/units');
  const view = button(page, '法人表示');
  await expect(view).toHaveAttribute('aria-pressed', 'false');
  await page.route('**/api/**', () => undefined);
  await view.hover();
  await page.mouse.down();
  await page.keyboard.press('Alt+1');
  const overlay = page.getByRole('status').filter({ has: page.getByLabel('読み込み中') });
  await expect(overlay).toBeVisible();
  await page.mouse.up();
  await expect(view).toHaveAttribute('aria-pressed', 'true');
  await expect(overlay).toHaveCSS('pointer-events', 'auto');
});
