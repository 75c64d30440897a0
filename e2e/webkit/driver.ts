// Debian's WebKit over WebDriver. Playwright drives only its own patched build.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'playwright/test';
import { freePort } from '../../src-server/testing/postgres-cluster';

/** Opens the browser on a desktop from `startSession`, with which it ends. Gives `send(path, body)`. */
export async function startWebKit(session) {
  // The browser's own toolbar would keep the window wider than a phone.
  const styles = join(session.home, '.config/gtk-3.0');
  mkdirSync(styles, { recursive: true });
  writeFileSync(join(styles, 'gtk.css'), 'button, entry { min-width: 0; padding: 0; border: 0 }');
  // Far from Japan, so that a date which depends on the browser's zone shows up wrong.
  session.env.TZ = 'America/Los_Angeles';
  const port = await freePort();
  session.start('WebKitWebDriver', `--port=${port}`);

  async function command(path, body) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      ...(body && { method: 'POST', body: JSON.stringify(body) }),
      // The driver waits for ever on a page that has frozen.
      signal: AbortSignal.timeout(60_000),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  }

  await expect(() => command('/status')).toPass({ timeout: 60_000 });
  const { sessionId } = await command('/session', { capabilities: {} });
  return (path, body) => command(`/session/${sessionId}${path}`, body);
}
