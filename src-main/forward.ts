import { logOut } from '@shared/api/office/access';
import { getSystemStatus } from '@shared/api/office/company';
import { HEALTH_PATH, HEALTH_PATIENCE_MS } from '@shared/api/kit/health';
import { BACKGROUND_HEADER } from '@shared/protocol/live';
import { VERSION, VERSION_HEADER } from '@shared/protocol/version';
import type { Network } from './network';

// `Origin` would turn on CORS, and `Cookie` and `Set-Cookie` belong to the jar alone.
const REQUEST_HEADERS = ['accept', 'content-type', 'idempotency-key', 'x-requested-with', BACKGROUND_HEADER];
const RESPONSE_HEADERS = ['content-disposition', 'content-type', 'retry-after', VERSION_HEADER];

/** Calls that suit a server of any version, and are better given up than waited for. */
export const isProbe = (path: string): boolean =>
  [HEALTH_PATH, getSystemStatus.path, logOut.path].includes(path);

/** Whatever the server sends is data. It never runs as a page of ours, beside the bridge. */
const INERT = {
  'cache-control': 'no-store',
  'content-security-policy': "default-src 'none'; sandbox",
  'x-content-type-options': 'nosniff',
};

function pick(headers: Headers, names: string[]): Record<string, string> {
  return Object.fromEntries(Array.from(headers).filter(([name]) => names.includes(name)));
}

/** Cancelling a body does not by itself close its connection, and six left open would stall the app. */
function hangingUp(body: ReadableStream<Uint8Array>, hangUp: AbortController): ReadableStream<Uint8Array> {
  const reader = body.getReader();
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await reader.read();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: () => hangUp.abort(),
  });
}

/** Repeats a page's request to the server, and streams the answer back. Rejects when none comes. */
export async function forward(request: Request, server: string, network: Network): Promise<Response> {
  const { pathname, search } = new URL(request.url);
  const hangUp = new AbortController();
  // Electron does not say when the page gives up, and unanswered probes would take all six connections.
  if (isProbe(pathname)) setTimeout(() => hangUp.abort(), HEALTH_PATIENCE_MS).unref();
  const answer = await network.fetch(server + pathname + search, {
    method: request.method,
    headers: {
      ...pick(request.headers, REQUEST_HEADERS),
      ...(!isProbe(pathname) && { [VERSION_HEADER]: VERSION }),
    },
    // Electron would buffer a stream anyway, and far more slowly.
    body: request.body ? await request.arrayBuffer() : undefined,
    credentials: 'include',
    redirect: 'error',
    signal: hangUp.signal,
  });
  return new Response(answer.body && hangingUp(answer.body, hangUp), {
    status: answer.status,
    headers: { ...pick(answer.headers, RESPONSE_HEADERS), ...INERT },
  });
}
