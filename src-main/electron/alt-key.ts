import type { WebContents } from 'electron';

/**
 * Leaves the menu bar to Alt pressed alone. Electron hears only the keys that the page does not consume, so an
 * access key whose Alt is let go first would look like that too (electron/electron#34211).
 */
export function keepAccessKeysFromMenu(page: WebContents): void {
  let isAlone = true;
  page.on('before-input-event', (event, { type, code, isAutoRepeat }) => {
    // By `code`, since an IME renames `key`.
    const isAlt = code === 'AltLeft' || code === 'AltRight';
    if (type === 'keyDown' && !isAutoRepeat) isAlone = isAlt;
    if (type === 'keyUp' && isAlt && !isAlone) event.preventDefault();
  });
}
