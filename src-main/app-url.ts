export const APP_SCHEME = 'app';
export const APP_ORIGIN = `${APP_SCHEME}://hiyori`;

/** Node gives a scheme that it does not know no origin, so this compares the text. */
export const isAppUrl = (url: string): boolean => url.startsWith(`${APP_ORIGIN}/`);

export const isApiPath = (path: string): boolean => path.startsWith('/api/');

/** Where a link may take the window: to our own screens, also when it names them on the server. */
export function screenFor(url: string, server: string | null): string | null {
  if (!URL.canParse(url)) return null;
  const { origin, pathname, search, hash } = new URL(url);
  const isOurs = isAppUrl(url) || origin === server;
  return isOurs && pathname.startsWith('/') && !isApiPath(pathname)
    ? APP_ORIGIN + pathname + search + hash
    : null;
}
