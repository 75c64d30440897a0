// The built renderer and preload in Chromium, wired to the main process's own code. Only Electron is missing:
// a loopback port carries `app://hiyori/`, and a Playwright binding carries `ipcRenderer.invoke`.
import { once } from 'node:events';
import { mkdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { APP_ORIGIN } from '../../src-main/app-url';
import { launch } from '../../src-main/testing/test-desktop';
import { openLoaded, test as base } from '../support/fixtures';

const PRELOAD = new URL('../../out/preload/index.cjs', import.meta.url);

const electronForPreload = () => ({
  contextBridge: { exposeInMainWorld: (name, api) => (window[name] = api) },
  ipcRenderer: {
    invoke: (channel, input) => window.invokeMain(channel, input),
    on: (channel, listener) => addEventListener(`main:${channel}`, ({ detail }) => listener({}, detail)),
  },
});

async function relay(app, request, response) {
  const { method, headers, url } = request;
  const body = method === 'GET' ? undefined : Readable.toWeb(request);
  const answer = await app.answerRequest(
    new Request(APP_ORIGIN + url, { method, headers, body, duplex: 'half' }),
  );
  if (answer.type === 'error') return response.destroy();
  // Assets are cached only to keep the tests quick.
  const caching = url.startsWith('/assets/') && { 'cache-control': 'max-age=3600' };
  response.writeHead(answer.status, { ...Object.fromEntries(answer.headers), ...caching });
  await pipeline(answer.body ?? [], response).catch(() => response.destroy());
}

export const test = base.extend({
  desktop: async ({ page }, use, testInfo) => {
    const folder = testInfo.outputPath('profile');
    mkdirSync(folder, { recursive: true });
    const secrets = new Map();
    const protocol = createServer((request, response) => relay(desktop.app, request, response));
    await once(protocol.listen(0, '127.0.0.1'), 'listening');
    const origin = `http://127.0.0.1:${protocol.address().port}`;

    const desktop = {
      app: null,
      secrets,
      open: (path) => openLoaded(page, origin + path),
      /** Starts the app, or starts it again with only its folder and keychain kept. */
      async start(host) {
        desktop.app = await launch(folder, { secrets, ...host });
        await page.goto(`${origin}/dashboard`);
      },
      /** As choosing an item of the native menu does. */
      command: (detail) =>
        page.evaluate((detail) => dispatchEvent(new CustomEvent('main:command', { detail })), detail),
    };

    await page.exposeBinding('invokeMain', ({ frame }, name, input) => {
      const sender = {
        url: frame.url().replace(origin, APP_ORIGIN),
        isMainFrame: frame === page.mainFrame(),
      };
      return desktop.app.answerCall(sender, name, input);
    });
    await page.addInitScript(`((require) => {${readFileSync(PRELOAD, 'utf8')}})(${electronForPreload})`);

    await use(desktop);
    protocol.closeAllConnections();
    protocol.close();
  },
});
