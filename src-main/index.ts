import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { app, dialog, protocol } from 'electron';
import { pathTo } from '@shared/screens/screens';
import { APP_ORIGIN, APP_SCHEME } from './app-url';
import { openDesktop } from './desktop';
import { electronHost } from './electron/host';
import { openFeed } from './electron/update-feed';
import { bringForward, createWindow, tellPage } from './electron/window';
import { wire } from './electron/wire';
import { openKeychain } from './keychain';
import { presetPath, presetServer } from './preset';
import { openSettings } from './settings';

// A second profile, such as the demo's, shares no settings, no keychain entry and no instance lock.
const profile = process.env.HIYORI_DESKTOP_DIR ? resolve(process.env.HIYORI_DESKTOP_DIR) : null;
// Not "Hiyori", which on macOS would be the server's data folder.
const dataFolder = profile ?? join(app.getPath('appData'), 'Hiyori Desktop');

async function start(): Promise<void> {
  await app.whenReady();
  const settings = openSettings(dataFolder);
  const window = createWindow(join(import.meta.dirname, '../preload/index.cjs'), settings);
  app.on('second-instance', () => bringForward(window));

  const desktop = await openDesktop({
    ...electronHost(window),
    bundleFolder: join(import.meta.dirname, '../renderer'),
    dataFolder,
    presetServer: presetServer(process.argv, process.env, presetPath(process.platform, process.env)),
    settings,
    feed: await openFeed(window),
    stateChanged: () => tellPage(window, 'loadState'),
    keychain: openKeychain(profile === null ? 'Hiyori' : `Hiyori (${profile})`),
  });
  wire(window.webContents, desktop);
  // This also rejects when the page moves on before it has finished loading, which is no failure.
  window.loadURL(APP_ORIGIN + pathTo('dashboard')).catch(console.error);
}

app.setName('Hiyori');
// `setPath` refuses a folder that does not exist.
mkdirSync(dataFolder, { recursive: true });
app.setPath('userData', dataFolder);

if (app.requestSingleInstanceLock()) {
  // Windows shows notifications only for the id that the installer registered.
  if (process.platform === 'win32') app.setAppUserModelId('jp.hiyori.desktop');
  app.commandLine.appendSwitch('lang', 'ja');
  protocol.registerSchemesAsPrivileged([
    { scheme: APP_SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true, stream: true } },
  ]);
  // Each session would fetch an English dictionary from Google, even with spelling checks off.
  app.on('session-created', (session) => session.setSpellCheckerLanguages([]));
  app.on('window-all-closed', () => app.quit());
  // Not awaited: Electron becomes ready only after this module has finished.
  start().catch((error: unknown) => {
    dialog.showErrorBox('Hiyori を起動できません', error instanceof Error ? error.message : String(error));
    app.exit(1);
  });
} else {
  app.quit();
}
