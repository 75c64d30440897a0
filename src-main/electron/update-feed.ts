import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { app, dialog, type BrowserWindow } from 'electron';
import type { Feed } from '../updates';

/** Null unless the package was made with a feed's address, which electron-builder writes into it. */
export async function openFeed(window: BrowserWindow): Promise<Feed | null> {
  if (!existsSync(join(process.resourcesPath, 'app-update.yml'))) return null;
  const { autoUpdater } = (await import('electron-updater')).default;
  if (!autoUpdater.isUpdaterActive()) return null;
  autoUpdater.autoDownload = false;
  autoUpdater.autoInstallOnAppQuit = false;
  autoUpdater.disableWebInstaller = true;

  // `quitAndInstall` starts the installer before it asks the window, so it waits until the window has gone.
  function install(event: Electron.Event): void {
    event.preventDefault();
    autoUpdater.once('error', ({ message }) => {
      dialog.showErrorBox('Hiyori を更新できませんでした', `システム管理者に連絡してください。\n${message}`);
      app.exit(1);
    });
    // The new version may start before this one has ended.
    app.releaseSingleInstanceLock();
    autoUpdater.quitAndInstall(true, true);
  }
  // After the listener that asks, which prevents the event to let the page go.
  window.webContents.on('will-prevent-unload', ({ defaultPrevented }) => {
    if (!defaultPrevented) app.off('will-quit', install);
  });

  let downloaded: string[] = [];
  return {
    async newest() {
      const found = await autoUpdater.checkForUpdates();
      return found?.isUpdateAvailable ? found.updateInfo.version : null;
    },
    async download() {
      downloaded = await autoUpdater.downloadUpdate();
    },
    // The AppImage updater deletes the installed app before it looks for the new one.
    hasDownload: () => downloaded.every((path) => existsSync(path)),
    restart() {
      app.off('will-quit', install).once('will-quit', install).quit();
    },
  };
}
