import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { expect, it, onTestFinished } from 'vitest';
import { drainerOf } from './drain';

it('hangs up on a caller that has stopped sending or reading, and waits for its own slow work', async () => {
  const server = createServer().listen(0, '127.0.0.1');
  const drain = drainerOf(server, 20);
  await once(server, 'listening');
  async function call(head) {
    const caller = connect(server.address().port, '127.0.0.1');
    onTestFinished(() => void caller.destroy());
    caller.write(`${head}\r\nHost: localhost\r\n\r\n`);
    const [, response] = await once(server, 'request');
    return { caller, response };
  }
  const slow = await call('GET / HTTP/1.1');
  const upload = await call('POST / HTTP/1.1\r\nContent-Length: 100');
  const download = await call('GET / HTTP/1.1');
  // More than the system's buffers take.
  download.response.write(Buffer.alloc(64 * 2 ** 20));

  drain();
  const closed = once(server.close(), 'close');
  await Promise.all([upload, download].map(({ response }) => once(response, 'close')));
  slow.response.end('done');
  expect((await slow.caller.toArray()).join('')).toMatch(/^HTTP\/1.1 200 .*done$/s);
  await closed;
});
