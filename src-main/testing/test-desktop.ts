import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { APP_ORIGIN } from '../app-url';
import { openDesktop } from '../desktop';
import { openKeychain } from '../keychain';
import { openSettings } from '../settings';
import { nodeNetwork } from './node-network';

const BUNDLE = fileURLToPath(new URL('../../out/renderer', import.meta.url));
export const WINDOW = { url: `${APP_ORIGIN}/dashboard`, isMainFrame: true };

/** A keychain whose entries are in the given map. keychain.test.ts uses the real one. */
const keychainIn = (entries) =>
  openKeychain('test', async () => ({
    getPassword: async (_, account) => entries.get(account) ?? null,
    setPassword: async (_, account, value) => void entries.set(account, value),
    deletePassword: async (_, account) => entries.delete(account),
  }));

/** The main process's own code, with Node in the place of Electron. Launching it again is a restart. */
export async function launch(folder, { secrets = new Map(), files, ...host } = {}) {
  const [saved, copied, notices] = [[], [], []];
  const desktop = await openDesktop({
    bundleFolder: BUNDLE,
    dataFolder: folder,
    presetServer: null,
    settings: openSettings(folder),
    keychain: keychainIn(secrets),
    files: {
      downloadsFolder: folder,
      async askWhereToSave(suggested) {
        saved.push(suggested);
        return join(folder, basename(suggested));
      },
      ...files,
    },
    newNetwork: nodeNetwork,
    copyText: async (text) => void copied.push(text),
    notify: (title, body) => notices.push({ title, body }),
    feed: null,
    stateChanged: () => undefined,
    ...host,
  });

  const request = (path, init = {}) =>
    desktop.answerRequest(
      Object.assign(
        new Request(APP_ORIGIN + path, {
          ...init,
          headers: { 'x-requested-with': 'XMLHttpRequest', ...init.headers },
        }),
        { initiatorOrigin: init.initiatorOrigin ?? APP_ORIGIN },
      ),
    );
  const post = (path, body = {}, headers = {}) =>
    request(path, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
      body: JSON.stringify(body),
    });
  const call = (name, input) => desktop.answerCall(WINDOW, name, input);
  return { ...desktop, request, post, call, secrets, saved, copied, notices };
}
