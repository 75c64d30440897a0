// The built desktop app on real Electron. On Linux each test has a desktop of its own, so none disturbs another.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { _electron } from 'playwright/test';
import { findElectron } from '../../scripts/find-electron.js';
import { expect, test as base, openLoaded, watchErrors } from '../support/fixtures';
import { missingPrograms, SESSION_PROGRAMS, startSession } from './x-session';

export { expect };

export const electron = findElectron();
export const isLinux = process.platform === 'linux';
const MAIN = join(import.meta.dirname, '../../out/main/index.js');

export const FLAGS = [
  '--disable-gpu',
  '--disable-background-networking',
  '--disable-component-update',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
  '--force-prefers-reduced-motion',
  // Chromium's sandbox starts neither as root nor without user namespaces.
  ...(isLinux ? ['--no-sandbox'] : []),
];

function missingHere() {
  if (!electron) return ['Electron'];
  const keytar = existsSync('node_modules/keytar/build/Release/keytar.node') ? [] : ['keytar'];
  if (!isLinux) return keytar;
  const libraries = String(spawnSync('ldd', [electron.executablePath]).stdout).match(/\S+(?= => not found)/g);
  return [...keytar, ...(libraries ?? []), ...missingPrograms([...SESSION_PROGRAMS, 'openssl'])];
}

function skipFor(missing) {
  if (missing.length === 0) return;
  const reason = `needs ${missing.join(', ')}`;
  if (process.env.CI) throw new Error(`CI must run this test, which ${reason}.`);
  console.warn(`Skipped "${test.info().title}", which ${reason}.`);
  test.skip(true, reason);
}

/** For a test that works the Linux desktop itself, with these further programs. */
export function needsLinux(...programs) {
  test.skip(!isLinux, 'needs Linux');
  skipFor(missingPrograms(programs));
}

export const test = base.extend({
  // Without the `page` that it has elsewhere, which would start Chromium as well.
  serve: ({ servers }, use) => use(servers),

  /** See x-session.ts. Null on Windows and macOS, where the app opens on the person's own desktop. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  session: async ({}, use) => {
    skipFor(missingHere());
    const session = isLinux ? await startSession() : null;
    await use(session);
    await session?.stop();
  },

  /** `await desktop.start({ server, env, flags })` gives the page. Starting it again is a restart. */
  desktop: async ({ session }, use, testInfo) => {
    const { ELECTRON_RUN_AS_NODE, HIYORI_SERVER_URL, ...inherited } = process.env;
    const profile = testInfo.outputPath('profile');
    const errors = [];

    const desktop = {
      /** Playwright's ElectronApplication. */
      app: null,
      page: null,
      profile,
      command: [electron.executablePath, MAIN, ...FLAGS],
      env: () => ({ ...(session?.env ?? inherited), HIYORI_DESKTOP_DIR: profile }),
      async start({ server, env, flags = [] } = {}) {
        await desktop.quit();
        const [executablePath, ...args] = desktop.command;
        desktop.app = await _electron.launch({
          executablePath,
          args: [...args, ...flags],
          env: { ...desktop.env(), ...(server && { HIYORI_SERVER_URL: server }), ...env },
        });
        desktop.page = await desktop.app.firstWindow();
        watchErrors(desktop.page, errors);
        // The app asks about unsaved edits itself. With no listener, Playwright would answer for it.
        desktop.page.on('dialog', () => undefined);
        await desktop.page.waitForURL(/^app:/);
        if (session) await expect.poll(desktop.isFocused).toBe(true);
        return desktop.page;
      },
      async quit() {
        await desktop.app?.close();
        desktop.app = null;
      },
      isFocused: () =>
        desktop.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].isFocused()),
      open: (path) => openLoaded(desktop.page, `app://hiyori${path}`),
    };
    await use(desktop);

    if (session && testInfo.status !== testInfo.expectedStatus)
      await desktop.page
        ?.screenshot({ path: testInfo.outputPath('page.png'), timeout: 3_000 })
        .catch(() => null);
    // Not `close`, which would wait at a prompt that the test left open.
    await kill(desktop.app);
    expect(errors).toEqual([]);
  },
});

async function kill(app) {
  const child = app?.windows().length > 0 && app.process();
  if (!child) return;
  const closed = app.waitForEvent('close');
  if (isLinux) process.kill(-child.pid, 'SIGKILL');
  else app.evaluate(({ app }) => app.exit()).catch(() => null);
  await closed;
}
