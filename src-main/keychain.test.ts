import { execFile, spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, expect, it } from 'vitest';
import { addCompany } from '@server/testing/test-company';
import { useTestServer } from '@server/testing/test-server';
import { Role } from '@shared/enums/roles';
import { loadKeytar, openKeychain } from './keychain';
import { newFolder } from './testing/scratch';
import { launch } from './testing/test-desktop';
import { textOfFilesIn } from './testing/text-of-files';

// Elsewhere keytar would write to the developer's own keychain.
const hasKeytar = process.platform === 'linux' && (await loadKeytar().catch(() => null)) !== null;
const isInstalled = (program) => spawnSync(program, ['--version']).error === undefined;
const hasKeyring = hasKeytar && ['dbus-run-session', 'gnome-keyring-daemon'].every(isInstalled);
if (!hasKeyring) {
  if (process.env.CI) throw new Error('CI must test the real keyring, but it or keytar is missing.');
  console.warn('keytar, gnome-keyring or dbus is missing, so the tests that need them are skipped.');
}

const server = useTestServer();
let credentials;
beforeAll(async () => {
  ({ credentials } = await (await addCompany(server)).addAccount(Role.CompanyGu));
});

const UNLOCK = 'printf test | gnome-keyring-daemon --unlock --components=secrets >/dev/null && exec "$@"';
const WITH_KEYRING = ['dbus-run-session', '--', 'sh', '-c', UNLOCK, 'sh'];

/** Each run has a bus and a daemon of its own, so what the next one finds came from the keyring's file. */
async function run(wrapper, home, steps) {
  const job = JSON.stringify({ folder: join(home, 'app'), server: server.url, ...steps });
  const script = join(import.meta.dirname, 'testing/keychain-run.ts');
  const [program, ...args] = [...wrapper, process.execPath, '--import', 'tsx', script, job];
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    XDG_RUNTIME_DIR: newFolder(),
    DBUS_SESSION_BUS_ADDRESS: `unix:path=${join(home, 'no-bus')}`,
  };
  return JSON.parse((await promisify(execFile)(program, args, { env })).stdout);
}

it.runIf(hasKeyring)('keeps a login in gnome-keyring across a restart, until logout', async () => {
  const home = newFolder();
  const first = await run(WITH_KEYRING, home, { credentials });
  expect(first).toMatchObject({ atStart: { remembersLogin: true, status: 401 }, status: 200 });
  expect(readdirSync(join(home, '.local/share/keyrings'))).toContain('login.keyring');
  expect(textOfFilesIn(home)).not.toContain(JSON.parse(first.kept).value);

  const second = await run(WITH_KEYRING, home, { logOut: true });
  expect(second).toMatchObject({ atStart: { loginType: 'company', status: 200 }, kept: null, status: 401 });

  const third = await run(WITH_KEYRING, home, {});
  expect(third.atStart).toMatchObject({ loginType: 'company', status: 401 });
});

it.runIf(hasKeytar)('works when keytar finds no keyring, says so, and writes only its settings', async () => {
  const home = newFolder();
  const first = await run([], home, { credentials });
  expect(first).toMatchObject({ atStart: { remembersLogin: false }, kept: null, status: 200 });
  expect(JSON.parse(textOfFilesIn(home))).toEqual({
    server: server.url,
    bounds: null,
    maximized: false,
    zoom: 1,
    saveFolder: null,
    printer: null,
  });
  expect((await run([], home, {})).atStart).toMatchObject({ loginType: null, status: 401 });
});

it('works when keytar is not installed, and knows the login type until it closes', async () => {
  const keychain = openKeychain('test', () => Promise.reject(new Error("Cannot find package 'keytar'")));
  const app = await launch(newFolder(), { keychain, presetServer: server.url });
  await app.post('/api/login', credentials);
  await app.call('rememberLoginType', 'company');
  expect((await app.request('/api/auth-user')).status).toBe(200);
  expect(await app.call('getState')).toMatchObject({ remembersLogin: false, loginType: 'company' });
});
