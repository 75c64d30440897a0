import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, it } from 'vitest';
import { startTestServer } from './testing/test-server';

it('finishes the request in hand when stopped, and waits for no client to hang up', async () => {
  const server = await startTestServer();
  const open = () => connect(Number(new URL(server.url).port), '127.0.0.1').setEncoding('utf8');
  // Browsers open spare connections, and send nothing on them.
  const spare = open();
  await once(spare, 'connect');
  const busy = open();
  const head = [
    'POST /api/login HTTP/1.1',
    'Host: localhost',
    'Content-Type: application/json',
    'Content-Length: 2',
    'Expect: 100-continue',
  ];
  busy.write(`${head.join('\r\n')}\r\n\r\n`);
  await once(busy, 'data');

  const [stopped, answer, spareClosed] = [server.stop(), busy.toArray(), spare.toArray()];
  busy.write('{}');
  expect((await answer).join('')).toMatch(/^HTTP\/1.1 422 .*入力内容を確認してください/s);
  expect(await spareClosed).toEqual([]);
  await stopped;
});
