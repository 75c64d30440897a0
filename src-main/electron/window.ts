import { setTimeout } from 'node:timers/promises';
import { BrowserWindow, dialog, Menu, screen } from 'electron';
import type { Command, CommandChannel } from '@shared/protocol/ipc';
import { VERSION } from '@shared/protocol/version';
import { applicationMenu, contextMenu } from '../menus';
import type { Settings } from '../settings';
import { placeWindow, stepZoom } from '../window-state';
import { keepAccessKeysFromMenu } from './alt-key';

const COMMANDS: CommandChannel = 'command';
const SHOW_WITHIN_MS = 3_000;

export function bringForward(window: BrowserWindow): void {
  if (window.isMinimized()) window.restore();
  window.show();
}

export function tellPage(window: BrowserWindow, command: Command): void {
  if (!window.isDestroyed()) window.webContents.send(COMMANDS, command);
}

/** The one window. It shows itself once a page is ready. */
export function createWindow(preload: string, settings: Settings): BrowserWindow {
  const workAreas = screen.getAllDisplays().map(({ workArea }) => workArea);
  const window = new BrowserWindow({
    ...placeWindow(settings.get().bounds, workAreas, screen.getPrimaryDisplay().workArea),
    minWidth: 720,
    minHeight: 480,
    show: false,
    title: 'Hiyori',
    webPreferences: {
      preload,
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      // For the PDF viewer.
      plugins: true,
      // It has no dictionary for Japanese.
      spellcheck: false,
    },
  });

  // The event may never come on Wayland, or while the keychain is waiting to be unlocked.
  const ready = new Promise<void>((resolve) => window.once('ready-to-show', () => resolve()));
  void Promise.race([ready, setTimeout(SHOW_WITHIN_MS)]).then(() => {
    if (window.isDestroyed()) return;
    if (settings.get().maximized) window.maximize();
    window.show();
  });
  const remember = (): void =>
    settings.update({ bounds: window.getNormalBounds(), maximized: window.isMaximized() });
  window.on('close', remember);
  // Shutting Windows down sends this instead.
  window.on('session-end', remember);

  addMenus(window, settings);
  addPrompts(window);
  return window;
}

function addMenus(window: BrowserWindow, settings: Settings): void {
  const page = window.webContents;
  function zoomTo(zoom: number): void {
    settings.update({ zoom });
    page.setZoomFactor(zoom);
  }
  const step = (direction: 'in' | 'out'): void => zoomTo(stepZoom(settings.get().zoom, direction));

  const template = applicationMenu(process.platform, {
    reload: () => page.reload(),
    zoomIn: () => step('in'),
    zoomOut: () => step('out'),
    resetZoom: () => zoomTo(1),
    showServer: () => tellPage(window, 'showServer'),
    showShortcuts: () => tellPage(window, 'showShortcuts'),
    showUpdate: () => tellPage(window, 'showUpdate'),
    showAbout: () =>
      void dialog.showMessageBox(window, { message: 'Hiyori', detail: `バージョン ${VERSION}` }),
  });
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));
  keepAccessKeysFromMenu(page);

  page.on('did-finish-load', () => page.setZoomFactor(settings.get().zoom));
  page.on('zoom-changed', (_event, direction) => step(direction));
  page.on('context-menu', (_event, params) => {
    const items = contextMenu(params);
    if (items.length > 0) Menu.buildFromTemplate(items).popup({ window, frame: params.frame ?? undefined });
  });
}

function addPrompts(window: BrowserWindow): void {
  const ask = (message: string, detail: string, buttons: string[]): number =>
    dialog.showMessageBoxSync(window, {
      type: 'warning',
      title: '確認',
      message,
      detail,
      buttons,
      defaultId: 0,
      cancelId: 0,
      noLink: true,
    });

  // Electron shows nothing for a page's `beforeunload`. Preventing this event is what lets the page go.
  window.webContents.on('will-prevent-unload', (event) => {
    const choice = ask('入力内容を破棄しますか？', '保存していない入力内容は失われます。', [
      'キャンセル',
      '破棄する',
    ]);
    if (choice === 1) event.preventDefault();
    // On Windows the page's fields take no typing after this dialog until the window has lost and regained focus.
    if (process.platform !== 'win32') return;
    setImmediate(() => {
      if (window.isDestroyed()) return;
      window.blur();
      window.focus();
    });
  });
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason === 'clean-exit') return;
    // Reloading from inside the event can bring the main process down too.
    setImmediate(() => {
      if (window.isDestroyed()) return;
      if (ask('画面が停止しました', '保存済みのデータは失われていません。', ['読み込み直す', '終了']) === 0)
        window.webContents.reload();
      else window.destroy();
    });
  });
}
