import { ipcMain, type WebContents } from 'electron';
import { CALL_NAMES } from '@shared/protocol/ipc';
import { APP_SCHEME, screenFor } from '../app-url';
import type { Desktop } from '../desktop';

/** Gives the page its two ways out, requests and calls, and closes every other. */
export function wire(page: WebContents, desktop: Desktop): void {
  const { session } = page;
  session.protocol.handle(APP_SCHEME, desktop.answerRequest);
  for (const name of CALL_NAMES) {
    ipcMain.handle(name, ({ senderFrame }, input: unknown) => {
      const sender = { url: senderFrame?.url ?? '', isMainFrame: senderFrame === page.mainFrame };
      return desktop.answerCall(sender, name, input);
    });
  }

  session.setPermissionRequestHandler((_page, _permission, answer) => answer(false));
  session.setPermissionCheckHandler(() => false);
  page.setWindowOpenHandler(() => ({ action: 'deny' }));
  page.on('will-navigate', (event) => {
    const screen = screenFor(event.url, desktop.server());
    if (screen === event.url) return;
    event.preventDefault();
    // This rejects when the person chooses to stay with their unsaved edits.
    if (screen !== null) page.loadURL(screen).catch(() => null);
  });
}
