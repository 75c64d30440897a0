import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { LoginType } from '@shared/enums/roles';
import type { CallName, Calls } from '@shared/protocol/ipc';
import { APP_ORIGIN, isApiPath, isAppUrl } from './app-url';
import { serveBundle } from './bundle';
import { connect, type Connection } from './connection';
import { openSaving, type FileHost } from './files';
import { answerCall, outcomeOf, type Sender } from './ipc';
import type { Keychain } from './keychain';
import type { Network } from './network';
import { openPrinting, type PrintHost } from './printing';
import { Problem } from './problem';
import { checkServer, parseServerAddress } from './server-address';
import type { Settings } from './settings';
import { openUpdates, type Feed } from './updates';

const CHECK_EVERY_MS = 4 * 60 * 60_000;

/** All that the app needs of Electron and the system. */
export interface Host {
  bundleFolder: string;
  dataFolder: string;
  presetServer: string | null;
  settings: Settings;
  keychain: Keychain;
  files: FileHost;
  printing: PrintHost;
  /** Each has an empty jar. One is made for each server, since cookies do not tell ports apart. */
  newNetwork: () => Network;
  copyText: (text: string) => Promise<void>;
  notify: (title: string, body: string) => void;
  feed: Feed | null;
  /** Tells the page that `getState` has a new answer. */
  stateChanged: () => void;
}

export interface Desktop {
  server: () => string | null;
  answerRequest: (request: Request & { initiatorOrigin?: string }) => Promise<Response>;
  answerCall: (sender: Sender, name: CallName, input: unknown) => Promise<unknown>;
}

/** The app without its window. When this resolves, a remembered login is back in the jar. */
export async function openDesktop(host: Host): Promise<Desktop> {
  const { settings, keychain, presetServer } = host;
  const { pdfAt, ...printing } = openPrinting(host.printing, settings);
  // Version 0.1 printed through files, and may have left bills here.
  await rm(join(host.dataFolder, 'printing'), { recursive: true, force: true }).catch(console.error);

  let connection: Connection | null = null;
  const serverVersion = (): string | null => connection?.serverVersion() ?? null;
  const updates = openUpdates(host.feed, serverVersion, host.stateChanged);
  setInterval(() => void updates.check(), CHECK_EVERY_MS).unref();
  function onVersion(): void {
    host.stateChanged();
    void updates.check();
  }

  const firstServer = presetServer ?? settings.get().server;
  if (firstServer !== null) connection = await connect(firstServer, host.newNetwork(), keychain, onVersion);
  const keptType = await keychain.read('loginType');
  let loginType = LoginType.options.find(({ value }) => value === keptType)?.value ?? null;

  async function changeServer(typed: string): Promise<void> {
    if (presetServer !== null)
      throw new Problem('接続先はシステム管理者が指定しているため、変更できません。');
    const server = parseServerAddress(typed);
    const network = host.newNetwork();
    await checkServer(server, network);
    if (server === connection?.server) return;

    await connection?.close();
    await keychain.write('loginType', null);
    loginType = null;
    settings.update({ server });
    connection = await connect(server, network, keychain, onVersion);
  }

  const server = (): string | null => connection?.server ?? null;

  const handlers: Calls = {
    getState: () =>
      Promise.resolve({
        server: server(),
        serverIsPreset: presetServer !== null,
        remembersLogin: keychain.works(),
        loginType,
        serverVersion: serverVersion(),
        update: updates.state(),
      }),
    changeServer: (typed) => outcomeOf(changeServer(typed)),
    async rememberLoginType(type) {
      if (type === loginType) return;
      loginType = type;
      await keychain.write('loginType', type);
    },
    checkForUpdate: updates.check,
    restartToUpdate() {
      updates.restart();
      return Promise.resolve();
    },
    ...openSaving(host.files, settings),
    ...printing,
    copyText: host.copyText,
    notify({ title, body }) {
      host.notify(title, body);
      return Promise.resolve();
    },
  };

  return {
    server,
    answerCall: (sender, name, input) => answerCall(handlers, sender, name, input),
    async answerRequest(request) {
      // Electron leaves the initiator out for what it starts itself, such as loading the window.
      const { url, initiatorOrigin = APP_ORIGIN } = request;
      if (!isAppUrl(url) || initiatorOrigin !== APP_ORIGIN) return new Response(null, { status: 403 });
      const { pathname } = new URL(url);
      if (!isApiPath(pathname)) return pdfAt(url) ?? serveBundle(host.bundleFolder, pathname);
      // The page then sees what a browser's would: no answer.
      return (await connection?.send(request).catch(() => null)) ?? Response.error();
    },
  };
}
