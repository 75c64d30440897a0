import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';

/** A company's update feed, as electron-builder lays it out for Linux. */
export async function startFeed() {
  let files = {};
  const fetched = [];
  const server = createServer((request, response) => {
    const name = request.url.split('?')[0].slice(1);
    fetched.push(name);
    response.writeHead(name in files ? 200 : 404).end(files[name]);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    downloads: () => fetched.filter((name) => name.endsWith('.AppImage')),
    /** In the AppImage's place is a script, which notes in the home folder that it was started. */
    offer(version, { damaged = false } = {}) {
      const url = `Hiyori-${version}.AppImage`;
      const program = `#!/bin/sh\necho ${version} > "$HOME/started"\n`;
      const sha512 = createHash('sha512').update(program).digest('base64');
      files = {
        // JSON is YAML too.
        'latest-linux.yml': JSON.stringify({ version, files: [{ url, sha512, size: program.length }] }),
        [url]: damaged ? program.replace('echo', 'ech0') : program,
      };
    },
    stop() {
      server.closeAllConnections();
      server.close();
    },
  };
}
