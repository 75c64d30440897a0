import { randomUUID } from 'node:crypto';
import { extname } from 'node:path';
import { app, clipboard, dialog, Notification, session, type BrowserWindow } from 'electron';
import type { Host } from '../desktop';
import type { FileHost } from '../files';
import type { Network } from '../network';
import { printHost } from './print-host';
import { bringForward } from './window';

function newNetwork(): Network {
  // Without `persist:` in its name, a partition never touches the disk.
  const partition = session.fromPartition(`server-${randomUUID()}`, { cache: false });
  return { fetch: (url, init) => partition.fetch(url, init), cookies: partition.cookies };
}

/** Asking for it throws on Windows when the folder has been redirected to a share that is away. */
function downloadsFolder(): string {
  try {
    return app.getPath('downloads');
  } catch {
    return app.getPath('home');
  }
}

function fileHost(window: BrowserWindow): FileHost {
  return {
    downloadsFolder: downloadsFolder(),
    async askWhereToSave(defaultPath) {
      const extension = extname(defaultPath).slice(1);
      const { canceled, filePath } = await dialog.showSaveDialog(window, {
        title: '名前を付けて保存',
        defaultPath,
        filters: [{ name: `${extension.toUpperCase()} ファイル`, extensions: [extension] }],
        properties: ['createDirectory', 'showOverwriteConfirmation'],
      });
      return canceled ? null : filePath;
    },
    async askForFolder(defaultPath) {
      const { filePaths } = await dialog.showOpenDialog(window, {
        title: '保存先のフォルダー',
        defaultPath,
        properties: ['openDirectory', 'createDirectory'],
      });
      return filePaths[0] ?? null;
    },
  };
}

function notifier(window: BrowserWindow): Host['notify'] {
  // Held here, because a notification that has been collected no longer reports its click.
  let latest: Notification | undefined;
  return (title, body) => {
    // On Linux a minimised window may go on reporting the focus.
    if ((window.isFocused() && !window.isMinimized()) || !Notification.isSupported()) return;
    latest?.close();
    latest = new Notification({ title, body });
    latest.on('click', () => bringForward(window));
    latest.show();
  };
}

export function electronHost(
  window: BrowserWindow,
): Pick<Host, 'newNetwork' | 'files' | 'printing' | 'copyText' | 'notify'> {
  return {
    newNetwork,
    files: fileHost(window),
    printing: printHost(window),
    copyText: (text) => clipboard.writeText(text),
    notify: notifier(window),
  };
}
