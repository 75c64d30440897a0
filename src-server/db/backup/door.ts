// Only one process can open an embedded database, so `hiyori backup` asks the one that is serving it.
// The address and a secret are left in the data folder: whoever can read that could copy the data anyway.
import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { createServer, get, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { Db } from '../schema';
import { dump } from './dump';

interface Door {
  port: number;
  secret: string;
}

/** The backup holds the only connection, so a reader that stalls must not hold up the office. */
const PATIENCE_MS = 30_000;

const noteIn = (folder: string): string => join(folder, 'hiyori.door');

/** Returns the function that closes it. */
export async function openBackupDoor(
  db: Db,
  folder: string,
  clock: () => Date,
): Promise<() => Promise<void>> {
  const secret = randomBytes(32).toString('hex');
  const server = createServer(({ headers }, response) => {
    const [given, expected] = [Buffer.from(headers.authorization ?? ''), Buffer.from(secret)];
    if (given.length !== expected.length || !timingSafeEqual(given, expected)) {
      response.writeHead(403).end();
      return;
    }
    response.once('pipe', () => response.setTimeout(PATIENCE_MS, () => response.destroy()));
    // The reader finds the file cut short, and says so.
    dump(db, clock(), response).catch(() => response.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const door: Door = { port: (server.address() as AddressInfo).port, secret };
  await writeFile(noteIn(folder), JSON.stringify(door), { mode: 0o600 });

  return async () => {
    await rm(noteIn(folder), { force: true });
    await once(server.close(), 'close');
  };
}

/** The backup of a folder that is being served. Null if whoever has the folder is not a server. */
export async function askAtBackupDoor(folder: string): Promise<IncomingMessage | null> {
  try {
    const { port, secret } = JSON.parse(await readFile(noteIn(folder), 'utf8')) as Door;
    const request = get({ host: '127.0.0.1', port, headers: { authorization: secret }, agent: false });
    const [response] = (await once(request, 'response')) as [IncomingMessage];
    if (response.statusCode === 200) return response;
    response.destroy();
  } catch {
    // There is no note, or a server that was killed left it.
  }
  return null;
}
