import { Cookie, CookieJar } from 'tough-cookie';

/** Node's fetch with a browser's cookie rules, in the shape of an Electron session. */
export function nodeNetwork() {
  const jar = new CookieJar();
  const named = (url, name) => jar.getCookiesSync(url).filter(({ key }) => key === name);
  return {
    async fetch(url, init) {
      const usesJar = init.credentials === 'include';
      const cookie = usesJar && jar.getCookieStringSync(url);
      const response = await fetch(url, { ...init, headers: { ...init.headers, ...(cookie && { cookie }) } });
      if (usesJar) for (const line of response.headers.getSetCookie()) jar.setCookieSync(line, url);
      return response;
    },
    cookies: {
      get: async ({ url, name }) =>
        named(url, name).map((cookie) => ({
          name,
          value: cookie.value,
          expirationDate: cookie.expiryTime() / 1000,
        })),
      async set({ url, name, expirationDate, ...rest }) {
        await jar.setCookie(
          new Cookie({ ...rest, key: name, expires: new Date(expirationDate * 1000) }),
          url,
        );
      },
      async remove(url, name) {
        for (const { domain, path } of named(url, name)) await jar.store.removeCookie(domain, path, name);
      },
    },
  };
}
