// The only tests that run real Electron. They launch the unpackaged build, since the package's fuses shut Playwright out.
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { _electron, expect, test } from 'playwright/test';
import { startHiyori } from '../support/hiyori';
import { heading } from '../support/page-parts';
import { chooseFromProfile, chooseServer, editableContract, signIn, workAccessKeys } from './steps';

const fromRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** Looked for by hand, because importing `electron` would start a download. */
function findElectron() {
  const note = fromRoot('node_modules/electron/path.txt');
  const path = existsSync(note) && fromRoot(`node_modules/electron/dist/${readFileSync(note, 'utf8')}`);
  return path && existsSync(path) ? path : undefined;
}

const executablePath = findElectron();
const hasDisplay =
  process.platform !== 'linux' || Boolean(process.env.DISPLAY ?? process.env.WAYLAND_DISPLAY);
const obstacle = !executablePath ? 'no binary; run `npx install-electron`' : !hasDisplay && 'no display';
if (obstacle && process.env.HIYORI_REQUIRE_ELECTRON) throw new Error(`Electron must run here: ${obstacle}`);

test(`real Electron signs in, stays sandboxed and restarts${obstacle ? ` (skipped: ${obstacle})` : ''}`, async () => {
  test.skip(Boolean(obstacle), String(obstacle));
  const server = await startHiyori('demo', { HIYORI_DATA_DIR: test.info().outputPath('data') });
  const { ELECTRON_RUN_AS_NODE, HIYORI_SERVER_URL, ...inherited } = process.env;
  const env = { ...inherited, HIYORI_DESKTOP_DIR: test.info().outputPath('profile') };
  let app;
  async function launch() {
    await app?.close();
    app = await _electron.launch({ executablePath, args: [fromRoot('out/main/index.js')], env });
    return app.firstWindow();
  }

  try {
    let page = await launch();
    await chooseServer(page, server.url);
    await signIn(page, 10);
    expect(await page.evaluate(() => [location.origin, typeof require, typeof process])).toEqual([
      'app://hiyori',
      'undefined',
      'undefined',
    ]);
    expect(await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].isVisible())).toBe(
      true,
    );
    expect(await app.evaluate(({ session }) => session.defaultSession.cookies.get({}))).toEqual([]);
    expect(await page.evaluate(() => window.open('/dashboard'))).toBeNull();
    expect(await page.evaluate(() => Notification.requestPermission())).toBe('denied');
    const pdf = await page.evaluate(async () =>
      (await (await fetch('/api/invoices/1/pdf')).text()).slice(0, 5),
    );
    expect(pdf).toBe('%PDF-');

    await page.goto(`app://hiyori/contracts/${await editableContract(page)}`);
    await page.reload();
    await workAccessKeys(page, (key) => page.keyboard.press(`Alt+${key}`));
    const { remembersLogin } = await page.evaluate(() => window.hiyori.getState());
    if (process.env.HIYORI_REQUIRE_ELECTRON) expect(remembersLogin).toBe(true);

    page = await launch();
    await expect(heading(page)).toHaveText(remembersLogin ? 'ダッシュボード' : 'ログイン');
    if (!remembersLogin) await signIn(page, 10);
    await chooseFromProfile(page, 'ログアウト');
    await expect(heading(page)).toHaveText('本社ログイン');
  } finally {
    await app?.close();
    await server.stop();
  }
});
