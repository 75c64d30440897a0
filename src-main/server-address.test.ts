import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { presetPath, presetServer } from './preset';
import { parseServerAddress } from './server-address';
import { openSettings } from './settings';
import { newFolder } from './testing/scratch';
import { launch } from './testing/test-desktop';

it.each([
  ['hiyori.example.test', 'https://hiyori.example.test'],
  ['　ｈｔｔｐｓ：／／ｃａｒｅーｓｅｔ．example.test：８４４３ ', 'https://care-set.example.test:8443'],
  ['https://Hiyori.example.test/login/company?x=1', 'https://hiyori.example.test'],
  ['localhost:3000', 'http://localhost:3000'],
  ['http://[::1]:3000/', 'http://[::1]:3000'],
])('reads %s as %s', (typed, origin) => {
  expect(parseServerAddress(typed)).toBe(origin);
});

it.each([
  ['', '入力してください'],
  ['http://hiyori.example.test', '暗号化'],
  ['http://127.0.0.1.example.test', '暗号化'],
  ['https://user:password@hiyori.example.test', 'の形で'],
  ['file:///hiyori', 'の形で'],
  ['本社 の サーバー', 'の形で'],
])('refuses "%s"', (typed, cause) => {
  expect(() => parseServerAddress(typed)).toThrow(cause);
});

it('names why an address failed its test, and saves none', async () => {
  let status = 200;
  const other = createServer((_, response) => response.writeHead(status).end('<html>')).listen(
    0,
    '127.0.0.1',
  );
  await once(other, 'listening');
  const address = `127.0.0.1:${other.address().port}`;
  const folder = newFolder();
  const app = await launch(folder);
  const problem = async () => (await app.call('changeServer', address)).problem;

  expect(await problem()).toContain('Hiyori のサーバーではない');
  status = 502;
  expect(await problem()).toContain('502');
  other.closeAllConnections();
  await once(other.close(), 'close');
  expect(await problem()).toContain('接続できません');
  expect(openSettings(folder).get().server).toBeNull();
});

it('takes a preset from the flag, else the environment, else the file', () => {
  const file = join(newFolder(), 'desktop.json');
  expect(presetServer([], {}, file)).toBeNull();
  writeFileSync(file, '\uFEFF{ "server": "file.example.test" }\r\n');
  const env = { HIYORI_SERVER_URL: 'env.example.test' };
  expect(presetServer([], {}, file)).toBe('https://file.example.test');
  expect(presetServer([], env, file)).toBe('https://env.example.test');
  expect(presetServer(['--server=flag.example.test'], env, file)).toBe('https://flag.example.test');
  expect(presetPath('win32', { CommonProgramFiles: 'D:\\Common' })).toBe('D:\\Common\\Hiyori\\desktop.json');
});

it('refuses a bad preset, naming where it came from', () => {
  const file = join(newFolder(), 'desktop.json');
  writeFileSync(file, 'server=x');
  expect(() => presetServer([], {}, file)).toThrow(/desktop\.json.*JSON/);
  expect(() => presetServer([], { HIYORI_SERVER_URL: 'http://a.example.test' }, file)).toThrow(
    /HIYORI_SERVER_URL.*暗号化/,
  );
});

it('holds to a preset without overwriting the saved server', async () => {
  const folder = newFolder();
  openSettings(folder).update({ server: 'https://saved.example.test' });
  const app = await launch(folder, { presetServer: 'https://preset.example.test' });
  expect(await app.call('getState')).toMatchObject({
    server: 'https://preset.example.test',
    serverIsPreset: true,
  });
  expect((await app.call('changeServer', '')).problem).toContain('変更できません');
  expect((await launch(folder)).server()).toBe('https://saved.example.test');
});
