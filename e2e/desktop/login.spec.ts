import { readFileSync } from 'node:fs';
import { textOfFilesIn } from '../../src-main/testing/text-of-files';
import { expectAccessible } from '../support/fixtures';
import { heading } from '../support/page-parts';
import { expect, test } from './app';
import { chooseFromMenu, chooseFromProfile, chooseServer, signIn } from './steps';
import { startTls } from './tls';

/** Read in the app's own process, since macOS asks before it shows an entry to another. */
const keychainOf = ({ app, profile }) =>
  app.evaluate(
    async (_, [here, service]) => {
      const keytar = process.getBuiltinModule('module').createRequire(here)('keytar');
      const entries = await keytar.findCredentials(service);
      return Object.fromEntries(entries.map(({ account, password }) => [account, password]));
    },
    [import.meta.url, `Hiyori (${profile})`],
  );

test('a first launch, a restart, an expired login, a logout and a change of server', async ({
  session,
  demo,
  office,
  desktop,
}) => {
  await session?.startKeyring();
  const [trusted, untrusted] = [await startTls(() => other.url), await startTls(() => other.url)];
  const other = await office([], { HIYORI_PUBLIC_URL: trusted.url });
  const netLog = test.info().outputPath('net-log.json');
  const flags = [trusted.trustFlag, `--user-data-dir=${desktop.profile}`];
  let page = await desktop.start({ flags: [`--log-net-log=${netLog}`] });
  await chooseServer(page, 'http://hiyori.example.test');
  await expect(page.getByLabel('サーバーのアドレス')).toHaveAccessibleDescription(/暗号化/);
  await expectAccessible(page);
  await chooseServer(page, demo.url);
  await expect(heading(page)).toHaveText('ログイン');
  await expectAccessible(page);
  for (const familyPage of ['/users/', '/login/user']) {
    await desktop.open(familyPage);
    await expect(heading(page)).toHaveText('ログイン');
  }
  await signIn(page, 30);

  await test.step('the page has no Node, cookie, new window or permission', async () => {
    expect(await page.evaluate(() => [location.origin, typeof require, typeof process])).toEqual([
      'app://hiyori',
      'undefined',
      'undefined',
    ]);
    expect(await desktop.app.evaluate(({ session }) => session.defaultSession.cookies.get({}))).toEqual([]);
    expect(await page.evaluate(() => window.open('/dashboard'))).toBeNull();
    expect(await page.evaluate(() => Notification.requestPermission())).toBe('denied');
  });

  const token = JSON.parse((await keychainOf(desktop)).cookie).value;
  await desktop.quit();
  expect(textOfFilesIn(desktop.profile)).not.toContain(token);
  const called = readFileSync(netLog, 'utf8').match(/(?<="url":")https?:\/\/[^/"]+/g);
  expect(new Set(called)).toEqual(new Set([demo.url]));
  page = await desktop.start({ flags });
  await expect(page.getByRole('heading', { name: '対応待ち' })).toBeVisible();

  await fetch(`${demo.url}/api/logout`, {
    method: 'POST',
    headers: { cookie: `hiyori_session=${token}`, 'x-requested-with': 'XMLHttpRequest' },
  });
  // The event stream ends with the login, so the app notices with nothing pressed.
  await expect(page.getByText('ログインセッションが切れました')).toBeVisible();
  await expect(heading(page)).toHaveText('法人ログイン');
  expect(await keychainOf(desktop)).toEqual({ loginType: 'customer' });

  await page.getByRole('link', { name: 'Hiyori' }).click();
  await signIn(page, 25);
  await chooseFromProfile(page, 'ログアウト');
  await expect(heading(page)).toHaveText('本社ログイン');
  expect(await keychainOf(desktop)).toEqual({ loginType: 'company' });

  await page.getByRole('link', { name: 'Hiyori' }).click();
  await signIn(page, 25);
  await page.getByRole('link', { name: '契約一覧' }).click();
  await expect(heading(page)).toHaveText('契約一覧');
  await chooseFromMenu(desktop, '接続先の設定…');
  await chooseServer(page, untrusted.url);
  await expect(page.getByLabel('サーバーのアドレス')).toHaveAccessibleDescription(/証明書/);
  await chooseServer(page, trusted.url);
  await expect(heading(page)).toHaveText('ログイン');
  await expect(page.getByRole('link', { name: trusted.url })).toBeVisible();
  expect(await keychainOf(desktop)).toEqual({});
  expect(await page.evaluate(() => sessionStorage.getItem('hiyori.trail'))).toBeNull();

  await test.step('over HTTPS, where the cookie has another name and stricter rules, a restart keeps it too', async () => {
    await signIn(page, 10);
    page = await desktop.start({ flags });
    await expect(heading(page)).toHaveText('ダッシュボード');
  });
});
