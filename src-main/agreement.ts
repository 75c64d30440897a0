import { olderSide, VERSION, VERSION_HEADER } from '@shared/protocol/version';
import { isProbe } from './forward';

/** The one release that does not name itself. */
const UNNAMED = '0.1.0';

export interface Agreement {
  /** Null until the server has answered. */
  serverVersion: () => string | null;
  /** Rejects, as if the server were away, while the versions differ. */
  pass: (path: string, send: () => Promise<Response>) => Promise<Response>;
}

/** Reads the server's version from every answer, so an upgrade is noticed however short the break was. */
export function watchVersion(onChange: () => void): Agreement {
  let known: string | null = null;
  const differ = (): boolean => known !== null && olderSide(VERSION, known) !== null;

  function note({ headers, ok }: Response): void {
    // A proxy's error page names no version either.
    const isOurs = ok && headers.get('content-type')?.startsWith('application/json');
    const named = headers.get(VERSION_HEADER) ?? (isOurs ? UNNAMED : known);
    if (named === known) return;
    known = named;
    onChange();
  }

  return {
    serverVersion: () => known,
    async pass(path, send) {
      if (differ() && !isProbe(path)) throw new Error('The versions differ.');
      const response = await send();
      note(response);
      if (!differ()) return response;
      await response.body?.cancel();
      throw new Error('The versions differ.');
    },
  };
}
