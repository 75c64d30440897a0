import * as z from 'zod';
import { logOut } from '@shared/api/office/access';
import type { Output } from '@shared/api/kit/endpoint';
import { hostOnly, LOGIN_COOKIE } from '@shared/protocol/login-cookie';
import { watchVersion } from './agreement';
import { forward } from './forward';
import { parseJson } from './json';
import type { Keychain } from './keychain';
import type { Network } from './network';

/** It names its server, so that no other is ever sent it. */
const keptCookie = z.object({ server: z.string(), value: z.string(), expirationDate: z.number().optional() });
type KeptCookie = z.output<typeof keptCookie>;

export interface Connection {
  server: string;
  serverVersion: () => string | null;
  send: (request: Request) => Promise<Response>;
  /** Forgets the login. Answers that are still on their way change nothing after this. */
  close: () => Promise<void>;
}

/** Talks to one server, and keeps the keychain's copy of the login cookie in step with the jar. */
export async function connect(
  server: string,
  network: Network,
  keychain: Keychain,
  onVersion: () => void,
): Promise<Connection> {
  let closed = false;
  const { serverVersion, pass } = watchVersion(onVersion);
  const secure = server.startsWith('https:');
  const name = secure ? hostOnly(LOGIN_COOKIE) : LOGIN_COOKIE;

  async function inJar(): Promise<KeptCookie | undefined> {
    const [cookie] = await network.cookies.get({ url: server, name });
    return cookie && { server, value: cookie.value, expirationDate: cookie.expirationDate };
  }

  async function restore(): Promise<string | undefined> {
    const text = await keychain.read('cookie');
    if (text === null) return undefined;
    const kept = keptCookie.safeParse(parseJson(text)).data;
    if (kept?.server === server) {
      const { value, expirationDate } = kept;
      const flags = { httpOnly: true, secure, sameSite: 'lax' } as const;
      await network.cookies
        .set({ url: server, name, path: '/', value, expirationDate, ...flags })
        .catch(() => console.error('The remembered login could not be restored.'));
    }
    const restored = await inJar();
    if (!restored) await keychain.write('cookie', null);
    return restored?.value;
  }

  let mirrored = await restore();

  async function mirror(): Promise<void> {
    const cookie = await inJar();
    if (closed || cookie?.value === mirrored) return;
    mirrored = cookie?.value;
    await keychain.write('cookie', cookie ? JSON.stringify(cookie) : null);
  }

  async function forget(): Promise<void> {
    await network.cookies.remove(server, name);
    await mirror();
  }

  /** A shared computer is left signed out even with the server away, where the login then lapses unused. */
  async function logOutAnyway(request: Request): Promise<Response> {
    const answer = await forward(request, server, network).catch(() => null);
    await answer?.body?.cancel();
    await forget();
    return Response.json({ message: 'ログアウトしました。' } satisfies Output<typeof logOut>);
  }

  return {
    server,
    serverVersion,
    async send(request) {
      const { pathname } = new URL(request.url);
      if (request.method === logOut.method && pathname === logOut.path) return logOutAnyway(request);
      const sentWith = await inJar();
      const response = await pass(pathname, () => forward(request, server, network));
      // A slow 401 for an earlier login must not end the one made since.
      if (response.status === 401 && (await inJar())?.value === sentWith?.value) await forget();
      else await mirror();
      return response;
    },
    async close() {
      closed = true;
      await network.cookies.remove(server, name);
      await keychain.write('cookie', null);
    },
  };
}
