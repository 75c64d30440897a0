import { readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { test as base, expect } from 'playwright/test';
import { demoDatabase, officeDatabase } from './databases';
import { inProcess, startHiyori } from './hiyori';
import { LOGINS, PASSWORD } from './logins';

export { expect, LOGINS, PASSWORD };

/** Options for a server as one is installed by default: the built command, on the embedded database. */
export const AS_SHIPPED = { built: true, embedded: true };

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

export const test = base.extend({
  /**
   * `await servers(env, { demo, clock })` starts a server that stops with the test.
   * With `{ built: true }` it is the built command, in a process of its own.
   */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  servers: async ({}, use) => {
    const running = [];
    await use(async (env, options = {}) => {
      const server = await (options.built
        ? startHiyori('serve', env)
        : (await inProcess()).serve(env, options));
      running.push({ ...server, env });
      return running.at(-1);
    });
    // Their data is thrown away, so there is no need to wait while it is written.
    await Promise.all(running.map((server) => server.stop('SIGKILL')));
    for (const { env } of running)
      if (env.HIYORI_DATA_DIR) rmSync(env.HIYORI_DATA_DIR, { recursive: true, force: true });
  },

  /** The same, with ways to visit it in the test's page. */
  serve: async ({ page, servers }, use) => {
    await use(async (env, options) => {
      const server = await servers(env, options);
      return { ...server, ...visiting(page, server.url) };
    });
    await page.close();
  },

  /** The demo company, fresh for each test. */
  demo: async ({ serve }, use) => {
    await use(await serve(await demoDatabase(), { demo: true }));
  },

  /** `await office([['import', file], ['close', '2026-10']])` serves a new company after those commands. */
  office: async ({ serve }, use) => {
    await use(async (commands, env, options) =>
      serve({ ...(await officeDatabase(commands, options?.embedded)), ...env }, options),
    );
  },

  page: async ({ page }, use) => {
    const errors = [];
    watchErrors(page, errors);
    await use(page);
    expect(errors).toEqual([]);
  },
});

/** Any error on the page fails its test. The browser's own note of a refused request is not one. */
export function watchErrors(page, errors) {
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => {
    // Electron's own start-up script may fail in a frame that the PDF viewer is replacing.
    if (message.location().url === 'node:electron/js2c/sandbox_bundle') return;
    if (message.type() === 'error' && !message.text().startsWith('Failed to load resource'))
      errors.push(message.text());
  });
}

/** Parts that are still arriving move the rest or raise the overlay, and a tap would land on something else. */
export async function openLoaded(page, url) {
  await page.goto(url);
  await page.waitForFunction(
    () => document.querySelector('h1') && !document.querySelector('[aria-label=読み込み中]'),
  );
}

function visiting(page, url) {
  return {
    open: (path) => openLoaded(page, url + path),
    /** Signs in through the API and opens a page. The login screens have tests of their own. */
    async openAs(role, path = '/dashboard') {
      const response = await page.request.post(`${url}/api/login`, {
        data: { ...LOGINS[role], password: PASSWORD },
      });
      expect(response.status()).toBe(200);
      await openLoaded(page, url + path);
    },
  };
}

export async function expectAccessible(page) {
  await expect(page.locator('h1')).toHaveCount(1);
  await expect(page.getByRole('progressbar', { includeHidden: true })).toHaveCount(0);
  await page.evaluate(() =>
    Promise.allSettled(document.getAnimations().map((animation) => animation.finished)),
  );
  if (process.env.HIYORI_SCREENSHOTS) {
    const name = `${Date.now()}${new URL(page.url()).pathname.slice(0, 50).replaceAll('/', '_')}.png`;
    await page.screenshot({ path: join(process.env.HIYORI_SCREENSHOTS, name), fullPage: true });
  }
  // Once for a document, since loading axe takes about as long as running it.
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(AXE);
  const violations = await page.evaluate(async () => {
    const runOnly = ['wcag2a', 'wcag2aa', 'wcag21aa', 'wcag22aa'];
    return (await window.axe.run({ runOnly, resultTypes: ['violations'] })).violations;
  });
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(' | ')}`)).toEqual(
    [],
  );
}
