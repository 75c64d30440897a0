import { heading } from '../support/page-parts';
import { expect, test } from './app';
import { chooseFromProfile, chooseServer, signIn } from './steps';

test('real Electron signs in, stays sandboxed and restarts', async ({ demo, session, desktop }) => {
  await session?.startKeyring();
  let page = await desktop.start();
  await chooseServer(page, demo.url);
  await signIn(page, 10);
  expect(await page.evaluate(() => [location.origin, typeof require, typeof process])).toEqual([
    'app://hiyori',
    'undefined',
    'undefined',
  ]);
  expect(await desktop.app.evaluate(({ session }) => session.defaultSession.cookies.get({}))).toEqual([]);
  expect(await page.evaluate(() => window.open('/dashboard'))).toBeNull();
  expect(await page.evaluate(() => Notification.requestPermission())).toBe('denied');

  page = await desktop.start();
  await expect(heading(page)).toHaveText('ダッシュボード');
  await chooseFromProfile(page, 'ログアウト');
  await expect(heading(page)).toHaveText('本社ログイン');
});
