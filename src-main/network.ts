import type { Cookies } from 'electron';

/** The part of an Electron session that talks to the server. Its jar lives in memory, and no window uses it. */
export interface Network {
  fetch: (url: string, init: RequestInit) => Promise<Response>;
  cookies: Pick<Cookies, 'get' | 'set' | 'remove'>;
}
