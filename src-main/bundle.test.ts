import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { screenFor } from './app-url';
import { newFolder } from './testing/scratch';
import { launch } from './testing/test-desktop';

let app;
beforeAll(async () => {
  const folder = newFolder();
  const bundleFolder = join(folder, 'bundle');
  mkdirSync(join(bundleFolder, 'assets'), { recursive: true });
  writeFileSync(join(bundleFolder, 'index.html'), 'the page');
  writeFileSync(join(bundleFolder, 'assets', 'index-a_1.js'), 'a script');
  writeFileSync(join(folder, 'outside.js'), 'outside');
  app = await launch(folder, { bundleFolder });
});

it('serves an asset, and the page under its policy for any screen', async () => {
  const script = await app.request('/assets/index-a_1.js');
  expect([script.headers.get('content-type'), await script.text()]).toEqual([
    'text/javascript; charset=utf-8',
    'a script',
  ]);
  const page = await app.request('/contracts/1?edit=user');
  expect(await page.text()).toBe('the page');
  expect(page.headers.get('content-security-policy')).toContain("default-src 'none'; script-src 'self';");
  expect((await app.request('/assets/gone.js')).status).toBe(404);
});

it.each([
  '/../outside.js',
  '/assets/../../outside.js',
  '/assets/%2e%2e/%2e%2e/outside.js',
  '/assets/..%2f..%2foutside.js',
  '/assets/..%5c..%5coutside.js',
  '/assets/..\\..\\outside.js',
  '/assets/index-a_1.js%00.js',
  '/assets/%.js',
  '/api/../../outside.js',
])('keeps %s inside the bundle', async (path) => {
  expect(['the page', '']).toContain(await (await app.request(path)).text());
});

it.each([
  ['app://hiyori/contracts/1?tab=2', 'app://hiyori/contracts/1?tab=2'],
  ['https://hiyori.example.test/reset-password/abc', 'app://hiyori/reset-password/abc'],
  ['app://hiyori/api/auth-user', null],
  ['app://hiyori.example.test/', null],
  ['blob:https://hiyori.example.test/1', null],
  ['https://other.example.test/', null],
  ['file:///dropped.csv', null],
  ['nonsense', null],
])('lets a link to %s lead to %s', (url, screen) => {
  expect(screenFor(url, 'https://hiyori.example.test')).toBe(screen);
});
