// Loaded into a server with `--import`, which then takes itself for the release named in OTHER_VERSION.
import { register } from 'node:module';
import { isMainThread } from 'node:worker_threads';

if (isMainThread) register(import.meta.url);

export async function load(url, context, next) {
  const loaded = await next(url, context);
  if (!url.includes('/dist/server/')) return loaded;
  const source = String(loaded.source).replace(/(?<=^var version = ")[^"]+/m, process.env.OTHER_VERSION);
  return { ...loaded, source };
}
