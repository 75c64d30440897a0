import { expectAccessible } from '../support/fixtures';
import { heading } from '../support/page-parts';
import { expect, test } from './app';
import { button, chooseFromMenu, restartableDemo, signIn } from './steps';

const offline = (page) => page.getByRole('alert').filter({ hasText: 'オフラインです' });
const tooOld = (page) => page.getByRole('dialog', { name: 'アプリの更新が必要です' });

test('a half-filled form outlives a server that goes away or is upgraded', async ({
  serve,
  session,
  desktop,
}) => {
  test.slow();
  const server = await restartableDemo(serve);
  await session?.startKeyring();
  let page = await desktop.start({ server: server.url });
  await signIn(page, 10);
  await chooseFromMenu(desktop, '更新を確認…');
  await expect(page.getByRole('dialog', { name: 'アプリの更新' })).toContainText(
    /アプリ (\S+) ／ サーバー \1/,
  );
  await desktop.open('/contracts/1?edit=user');
  const address = page.getByRole('dialog').getByLabel('住所');
  await address.fill('北海道札幌市中央区北九条西9-9');

  await test.step('a save while it is away waits', async () => {
    await server.stop();
    await button(page, '保存').click();
    await expect(offline(page)).toBeVisible();
    await expectAccessible(page);
  });

  await test.step('it comes back as a later release', async () => {
    await server.restart('99.0.0');
    await expect(tooOld(page)).toContainText('サーバー 99.0.0');
    await expect(tooOld(page)).toContainText('自動では更新されません');
    await expectAccessible(page);
    await button(tooOld(page), '閉じる').click();
    await expect(address).toHaveValue('北海道札幌市中央区北九条西9-9');
    await expect(page.getByText('読み込みも保存もできません')).toBeVisible();
  });

  await test.step('it comes back as this one, and the save goes through', async () => {
    await server.restart();
    await expect(page.getByText('この画面を開いている間は消えません')).toBeHidden();
    await button(page, '保存').click();
    await expect(page.getByRole('dialog')).toBeHidden();
    await expect(page.getByRole('main')).toContainText('北九条西9-9');
  });

  await test.step('with no call that failed, the banner still outlasts the notice', async () => {
    await desktop.open('/contracts/create');
    await server.restart('99.0.0');
    await button(tooOld(page), '閉じる').click({ timeout: 60_000 });
    await expect(page.getByText('読み込みも保存もできません')).toBeVisible();
  });

  await test.step('at start, an older server leaves nothing to type into', async () => {
    await desktop.quit();
    await server.restart('0.0.1');
    page = await desktop.start({ server: server.url });
    const notice = page.getByRole('dialog', { name: 'サーバーの更新が必要です' });
    await expect(notice).toBeVisible();
    await page.keyboard.press('Escape');
    await expect(notice).toBeVisible();
    await expect(page.locator('input')).toHaveCount(0);
  });

  await test.step('at start, an absent server is waited for, and the login has been kept', async () => {
    await server.stop();
    page = await desktop.start({ server: server.url });
    await expect(offline(page)).toBeVisible();
    await server.restart();
    await expect(heading(page)).toHaveText('ダッシュボード');
  });
});
