import { readFileSync } from 'node:fs';
import { logIn } from '@shared/api/access';
import { openOwnThread, sendMessage } from '@shared/api/chat';
import { openKeychain } from '../../src-main/keychain';
import { clientOf } from '../../src-server/testing/client';
import { messageBox } from '../support/chat';
import { demoFolder, expect, expectAccessible, LOGINS, PASSWORD } from '../support/fixtures';
import { heading } from '../support/page-parts';
import { test } from './fixtures';
import { button, chooseFromProfile, chooseServer, editableContract, signIn, workAccessKeys } from './steps';

test('a first launch, a restart, an expired login, a logout and a change of server', async ({
  page,
  demo,
  desktop,
}) => {
  await desktop.start();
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
  expect(await page.context().cookies()).toEqual([]);
  await desktop.start();
  await expect(page.getByRole('heading', { name: '対応待ち' })).toBeVisible();
  await expect(page.getByText('請求額確定日')).toBeVisible();

  const cookie = `hiyori_session=${JSON.parse(desktop.secrets.get('cookie')).value}`;
  await fetch(`${demo.url}/api/logout`, {
    method: 'POST',
    headers: { cookie, 'x-requested-with': 'XMLHttpRequest' },
  });
  // The event stream ends with the login, so the app notices with nothing pressed.
  await expect(heading(page)).toHaveText('法人ログイン');
  await expect(page.getByText('ログインセッションが切れました')).toBeVisible();
  expect([...desktop.secrets]).toEqual([['loginType', 'customer']]);

  await page.getByRole('link', { name: 'Hiyori' }).click();
  await signIn(page, 25);
  await chooseFromProfile(page, 'ログアウト');
  await expect(heading(page)).toHaveText('本社ログイン');
  expect([...desktop.secrets]).toEqual([['loginType', 'company']]);

  await page.getByRole('link', { name: 'Hiyori' }).click();
  await signIn(page, 25);
  await page.getByRole('link', { name: '契約一覧' }).click();
  await expect(heading(page)).toHaveText('契約一覧');
  await desktop.command('showServer');
  const other = demo.url.replace('127.0.0.1', 'localhost');
  await chooseServer(page, other);
  await expect(heading(page)).toHaveText('ログイン');
  await expect(page.getByRole('link', { name: other })).toBeVisible();
  expect(desktop.secrets.size).toBe(0);
  expect(await page.evaluate(() => sessionStorage.getItem('hiyori.trail'))).toBeNull();
});

test('a deep route reloads, and the access keys work with the IME off and on', async ({
  page,
  demo,
  desktop,
}) => {
  await desktop.start({ presetServer: demo.url });
  await signIn(page, 10);
  await desktop.open(`/contracts/${await editableContract(page)}`);
  const title = await heading(page).textContent();
  await page.reload();
  await expect(heading(page)).toHaveText(title);

  await workAccessKeys(page, (key) => page.keyboard.press(`Alt+${key}`));

  // What Windows sends while the IME is on: the key is "Process", and only the code says which.
  const input = await page.context().newCDPSession(page);
  await workAccessKeys(page, async (key) => {
    const code = /\d/.test(key) ? `Digit${key}` : `Key${key.toUpperCase()}`;
    for (const type of ['rawKeyDown', 'keyUp'])
      await input.send('Input.dispatchKeyEvent', {
        type,
        code,
        key: 'Process',
        windowsVirtualKeyCode: 229,
        modifiers: 1,
      });
  });

  await expect(page.getByRole('link', { name: '契約追加' })).toBeVisible();
  const keys = await page.locator('[accesskey]').evaluateAll((all) => all.map(({ accessKey }) => accessKey));
  await desktop.command('showShortcuts');
  const list = page.getByRole('dialog', { name: 'ショートカット一覧' });
  await expect(list).toContainText('再読み込み');
  expect((await list.getByText(/^Alt\+.$/).allTextContents()).sort()).toEqual(
    keys.map((key) => `Alt+${key.toUpperCase()}`).sort(),
  );
  await expectAccessible(page);
});

test('with no keychain it says so, and still saves, prints, copies and notifies', async ({
  page,
  demo,
  desktop,
}) => {
  const keychain = openKeychain('test', () => Promise.reject(new Error('none in this test')));
  await desktop.start({ presetServer: demo.url, keychain });
  await expect(page.getByRole('note')).toContainText('ログインを記憶できません');
  await signIn(page, 10);
  const { saved, opened, copied, notices } = desktop.app;

  await desktop.open('/service-users/billdetail/1');
  await button(page, 'PDFを保存').click();
  await expect.poll(() => saved).toEqual([expect.stringMatching(/請求書.*\.pdf$/)]);
  await button(page, 'PDFを表示').click();
  await button(page, '印刷').click();
  await expect(page.getByText('PDFを別のアプリで開きました')).toBeVisible();
  for (const path of [saved[0], opened[0]])
    expect(readFileSync(path, 'latin1')).toMatch(/^%PDF-.*%%EOF\s*$/s);

  await desktop.open('/apiauth');
  await button(page, 'トークンを発行').click();
  await page.getByRole('dialog').getByRole('textbox').first().fill('会計システム');
  await button(page, '発行する').click();
  await button(page, 'コピー').click();
  await expect(page.getByText('コピーしました')).toBeVisible();
  expect(copied).toEqual([await page.getByRole('textbox', { name: '発行したトークン' }).inputValue()]);

  await desktop.open('/import');
  await page.getByRole('button', { name: '入金のひな形' }).click();
  await expect.poll(() => readFileSync(saved.at(-1), 'utf8')).toContain('入金番号');
  const buffer = Buffer.from(
    '施設コード,施設名,メニューコード,メニュー名,区分,料金種別,単価,税区分,適用開始日\nZ9,青葉病院,Z9,Zセット,基本,日額,500,標準,2099/1/1',
  );
  await page.locator('input[type=file]').setInputFiles({ name: '料金.csv', mimeType: 'text/csv', buffer });
  await button(page, '取り込む').click();
  await expect.poll(() => notices.map(({ title }) => title)).toEqual(['ファイルの取込が終わりました']);

  await expect(page.getByRole('link', { name: 'チャット（未読1件）' })).toBeVisible();
  const family = clientOf(demo.url);
  await family.call(logIn, { ...LOGINS[40], password: PASSWORD });
  const { id } = await family.data(openOwnThread, { with: 'office', contract_id: 1 });
  await family.call(sendMessage, { id, key: 'desktop', body: '母の件で伺います' });
  await expect
    .poll(() => notices.slice(1))
    .toEqual([{ title: '新しいメッセージ', body: '未読のチャットが2件あります。' }]);

  await desktop.open('/contracts/1');
  await page.getByRole('link', { name: '契約者チャット' }).click();
  await messageBox(page).pressSequentially('書きかけ');
  const asked = page.waitForEvent('dialog');
  await page.evaluate(() => void setTimeout(() => location.reload()));
  expect((await asked).type()).toBe('beforeunload');
  await (await asked).dismiss();
});

test('a half-filled form outlives the server, and the app recovers by itself', async ({
  page,
  serve,
  desktop,
}) => {
  const folder = await demoFolder();
  let server = await serve('demo', folder);
  const restartServer = async () =>
    (server = await serve('demo', folder, { PORT: new URL(server.url).port }));
  const banner = page.getByRole('alert').filter({ hasText: 'オフラインです' });
  await desktop.start({ presetServer: server.url });
  await signIn(page, 10);
  await desktop.open('/contracts/1?edit=user');
  const address = page.getByRole('dialog').getByLabel('住所');
  await address.fill('北海道札幌市中央区北九条西9-9');

  await server.stop();
  await button(page, '保存').click();
  await expect(banner).toBeVisible();
  await expectAccessible(page);
  const asked = page.waitForEvent('dialog');
  await page.evaluate(() => void setTimeout(() => location.reload()));
  expect((await asked).type()).toBe('beforeunload');
  await (await asked).dismiss();

  await restartServer();
  await expect(banner).toBeHidden();
  await expect(address).toHaveValue('北海道札幌市中央区北九条西9-9');
  await button(page, '保存').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(page.getByRole('main')).toContainText('北九条西9-9');

  await server.stop();
  await desktop.start({ presetServer: server.url });
  await expect(banner).toBeVisible();
  await restartServer();
  await expect(heading(page)).toHaveText('ダッシュボード');
});
