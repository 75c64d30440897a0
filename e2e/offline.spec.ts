import { expect, test } from './support/fixtures';
import { button, importOf } from './support/page-parts';

test('a browser goes offline when a proxy loses the server, and reads again when it is back', async ({
  page,
  office,
}) => {
  await (await office()).openAs(10, '/contracts');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('契約一覧');
  // The page logs a 5xx answer, which the fixture would take for a fault of its own.
  await page.evaluate(() => {
    const log = console.error;
    console.error = (error, ...rest) => error?.status === 502 || log(error, ...rest);
  });
  await page.route('**/api/**', (route) =>
    route.fulfill({ status: 502, contentType: 'text/html', body: 'Bad Gateway' }),
  );

  await page.getByRole('link', { name: 'ダッシュボード' }).click();
  await expect(page.getByText('オフラインです')).toBeVisible();
  await expect(page.getByRole('button', { name: '再読み込み' })).toBeVisible();

  await page.unroute('**/api/**');
  await expect(page.getByText('サーバーへの接続が戻りました')).toBeVisible();
  await expect(page.getByRole('button', { name: '再読み込み' })).toBeHidden();
  await expect(page.getByText('オフラインです')).toBeHidden();
});

test('a slow save is waited for while the server is there, and given up when it falls silent', async ({
  page,
  office,
}) => {
  const hiyori = await office([importOf('october')]);
  await page.clock.install();
  await hiyori.openAs(10, '/contracts/1?edit=user');
  await page.getByLabel('住所').fill('北海道函館市');
  const never = () => undefined;
  await page.route('**/api/users/*', never);
  await Promise.all([page.waitForRequest('**/api/users/*'), button(page, '保存').click()]);

  const [asked] = await Promise.all([page.waitForResponse('**/api/healthz'), page.clock.fastForward(11_000)]);
  await asked.finished();
  await expect(page.getByLabel('読み込み中')).toBeVisible();

  await page.route('**/api/**', never);
  await expect(async () => {
    await page.clock.fastForward(11_000);
    await expect(page.getByText('オフラインです')).toBeVisible({ timeout: 500 });
  }).toPass();
  await expect(page.getByLabel('読み込み中')).toBeHidden();
  await expect(page.getByLabel('住所')).toHaveValue('北海道函館市');
});
