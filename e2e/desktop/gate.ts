import { once } from 'node:events';
import { createServer, request as ask } from 'node:http';
import { pipeline } from 'node:stream';
import { buffer } from 'node:stream/consumers';

/** A proxy in front of a server that can hold a request up or cut its answer. Playwright's routes do not see the app's scheme. */
export async function startGate(target) {
  const holds = new Map();
  const cuts = new Set();
  const proxy = createServer(async (request, response) => {
    const { method, url, headers } = request;
    const hold = holds.get(url);
    holds.delete(url);
    if (hold) await new Promise(hold);
    const onward = ask(target + url, { method, headers }, async (answer) => {
      response.writeHead(answer.statusCode, answer.headers);
      if (!cuts.delete(url)) return pipeline(answer, response, () => undefined);
      response.write((await buffer(answer)).subarray(0, -100), () => response.destroy());
    });
    request.pipe(onward.on('error', () => response.destroy()));
  });
  await once(proxy.listen(0, '127.0.0.1').unref(), 'listening');
  return {
    url: `http://127.0.0.1:${proxy.address().port}`,
    /** Resolves when the next request for this path arrives, with a function that lets it through. */
    hold: (path) => new Promise((resolve) => holds.set(path, resolve)),
    /** The server sends all of its next answer for this path, and the end is lost on the way. */
    cut: (path) => cuts.add(path),
  };
}
