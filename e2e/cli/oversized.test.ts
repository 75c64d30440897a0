import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { connect } from 'node:net';
import { json, text } from 'node:stream/consumers';
import { setTimeout as pause } from 'node:timers/promises';
import { zipSync } from 'fflate';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { logIn } from '@shared/api/office/access';
import { importFiles } from '@shared/api/imports/imports';
import { startHiyori } from '../support/hiyori';
import { newOffice, ownerAt } from './office';

const MB = 1024 * 1024;
const HEADINGS = '入金番号,契約番号,入金日,入金額\n';
const BOOK = {
  'xl/workbook.xml': Buffer.from('<workbook><sheet name="a" r:id="1"/></workbook>'),
  'xl/_rels/workbook.xml.rels': Buffer.from('<r><r Id="1" Target="worksheets/1.xml"/></r>'),
};

let server, owner, cookie, restingMb;

/** The most that the server has held so far, buffers included. Only Linux says. */
function peakMb() {
  const status = `/proc/${server.pid}/status`;
  return existsSync(status) ? Number(/VmHWM:\s*(\d+)/.exec(readFileSync(status, 'utf8'))[1]) / 1024 : 0;
}

beforeAll(async () => {
  server = await startHiyori('serve', { ...(await newOffice()), NODE_OPTIONS: '--max-old-space-size=200' });
  owner = await ownerAt(server.url);
  const login = { type: 'company', login: 'owner@example.test', password: 'a-test-password' };
  cookie = (await (await ownerAt(server.url)).send(logIn, login)).headers.getSetCookie()[0].split(';')[0];
  restingMb = peakMb();
});
afterAll(() => server.stop());
afterEach(async () => {
  expect((await fetch(`${server.url}/healthz`)).status).toBe(200);
  expect(peakMb() - restingMb).toBeLessThan(500);
});

/** Sends a body without end, and gives the answer with how much had been sent by then. */
async function sendEndlessly(path, headers, nextChunk) {
  const sending = request(server.url + path, {
    method: 'POST',
    headers: { cookie, 'x-requested-with': 'XMLHttpRequest', ...headers },
  });
  sending.on('error', () => undefined);
  const answer = once(sending, 'response');
  let [sent, answered] = [0, false];
  const ended = answer.finally(() => (answered = true));
  while (!answered && sent < 1024) {
    await Promise.race([new Promise((resolve) => sending.write(nextChunk(sent++), resolve)), ended]);
    await new Promise((resolve) => setImmediate(resolve));
  }
  const [response] = await answer;
  const { message } = await json(response);
  sending.destroy();
  return { status: response.statusCode, message, sentMb: sent };
}

const FILLING = Buffer.alloc(MB, 'a');
const FORM = { 'content-type': 'multipart/form-data; boundary=x' };
const NEXT_FILE = '\r\n--x\r\ncontent-disposition: form-data; name="files"; filename="a.csv"\r\n\r\n';
const filesOf100Mb = (sent) => (sent % 100 === 0 ? NEXT_FILE : FILLING);

it('refuses an endless JSON body', async () => {
  const answer = await sendEndlessly('/api/login', { 'content-type': 'application/json' }, () => FILLING);
  expect(answer).toMatchObject({ status: 413, message: expect.stringContaining('大きすぎます') });
  expect(answer.sentMb).toBeLessThan(50);
});

it('refuses an upload by its declared length, before reading it', async () => {
  const answer = await sendEndlessly(
    importFiles.path,
    { ...FORM, 'content-length': 2048 * MB },
    filesOf100Mb,
  );
  expect(answer).toMatchObject({ status: 413, message: expect.stringContaining('200MB') });
  expect(answer.sentMb).toBeLessThan(50);
});

it('refuses files that are too large together, when no length is declared', async () => {
  const answer = await sendEndlessly(importFiles.path, FORM, filesOf100Mb);
  expect(answer).toMatchObject({ status: 413, message: expect.stringContaining('200MB') });
  expect(answer.sentMb).toBeLessThan(250);
});

function startPost(path, type, length) {
  const { hostname, port } = new URL(server.url);
  const socket = connect(Number(port), hostname).on('error', () => undefined);
  const headers = [`host: ${hostname}`, `cookie: ${cookie}`, 'x-requested-with: XMLHttpRequest'];
  headers.push(`content-type: ${type}`, `content-length: ${length}`);
  socket.write(`POST ${path} HTTP/1.1\r\n${headers.join('\r\n')}\r\n\r\n`);
  return socket;
}

it.each([
  ['JSON', '/api/login', 'application/json', 30],
  ['an upload', importFiles.path, FORM['content-type'], 210],
])('tells a sender of too much %s why, though it reads only after sending all', async (_, path, type, mb) => {
  const socket = startPost(path, type, mb * MB);
  for (let sent = 0; sent < mb; sent++) if (!socket.write(FILLING)) await once(socket, 'drain');
  expect(await text(socket.end())).toMatch(/^HTTP\/1.1 413 .*"message"/s);
});

it('hangs up on a sender that ignores the refusal', async () => {
  const socket = startPost('/api/login', 'application/json', 2048 * MB);
  const [answer] = await once(socket, 'data');
  expect(String(answer)).toContain(' 413 ');
  while (!socket.destroyed) {
    socket.write('a');
    await pause(50);
  }
});

const sheetOf = (start, filling) =>
  Buffer.from(
    zipSync(
      { 'xl/worksheets/1.xml': Buffer.concat([Buffer.from(start), Buffer.alloc(24 * MB, filling)]), ...BOOK },
      { level: 1 },
    ),
  );

function declaring(size) {
  const bytes = sheetOf('<a>', ' ');
  bytes.writeUInt32LE(size, bytes.indexOf('PK\x01\x02') + 24);
  return bytes;
}

it.each([
  ['a workbook that would unpack to 4 GB', () => declaring(4000 * MB), '展開後'],
  ['a workbook that understates its size', () => declaring(1000), '読めません'],
  ['a workbook nested without end', () => sheetOf('', '<a>'), '読めません'],
  ['a workbook of one endless value', () => sheetOf('<a>', 'a'), '読めません'],
  ['a workbook of endless empty rows', () => sheetOf('<a>', '<row/>'), '1,000,000行'],
  ['a CSV file of one endless row', () => Buffer.from(HEADINGS + ','.repeat(50 * MB)), '長すぎる'],
])('refuses %s', async (_, make, cause) => {
  const { status, body } = await owner.send(importFiles, { files: [{ name: 'a', bytes: make() }] });
  expect([status, body.errors.files.join()]).toEqual([422, expect.stringContaining(cause)]);
});
