import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "connect-src 'self'",
  // MUI writes its styles into the page as it runs.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "font-src 'self'",
  // A PDF is shown from memory, and its frame inherits this policy.
  'frame-src blob:',
  'object-src blob:',
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

const MEDIA_TYPES: Record<string, string> = {
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.woff2': 'font/woff2',
};

/** One plain name, never decoded, so that no address can name a file outside the folder. */
const ASSET = /^\/assets\/\w[\w.-]*$/;

/** Serves a built asset, or for any other path the one page, whose router knows the screens. */
export async function serveBundle(folder: string, path: string): Promise<Response> {
  if (!path.startsWith('/assets/')) {
    return new Response(await readFile(join(folder, 'index.html')), {
      headers: {
        'content-type': 'text/html; charset=utf-8',
        'content-security-policy': CONTENT_SECURITY_POLICY,
      },
    });
  }
  const mediaType = MEDIA_TYPES[extname(path)];
  const bytes = mediaType && ASSET.test(path) && (await readFile(join(folder, path)).catch(() => null));
  return bytes
    ? new Response(bytes, { headers: { 'content-type': mediaType, 'x-content-type-options': 'nosniff' } })
    : new Response(null, { status: 404 });
}
