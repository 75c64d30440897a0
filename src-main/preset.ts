import { existsSync, readFileSync } from 'node:fs';
import { win32 } from 'node:path';
import * as z from 'zod';
import { parseJson } from './json';
import { Problem } from './problem';
import { parseServerAddress } from './server-address';

const FLAG = '--server=';
const presetFile = z.object({ server: z.string() });

/** In a folder that only an administrator can write to, since it decides where passwords go. */
export function presetPath(platform: NodeJS.Platform, env: NodeJS.ProcessEnv): string {
  if (platform === 'win32')
    return win32.join(env.CommonProgramFiles ?? 'C:\\Program Files\\Common Files', 'Hiyori', 'desktop.json');
  return platform === 'darwin'
    ? '/Library/Application Support/Hiyori/desktop.json'
    : '/etc/hiyori/desktop.json';
}

function addressIn(path: string): string {
  const { data } = presetFile.safeParse(parseJson(readFileSync(path, 'utf8')));
  if (!data) throw new Problem('{ "server": "https://…" } の形の JSON を、UTF-8 で保存してください。');
  return data.server;
}

function from(source: string, read: () => string): string {
  try {
    return parseServerAddress(read());
  } catch (error) {
    throw new Problem(`接続先の指定（${source}）を使えません。${(error as Error).message}`);
  }
}

/** The server that a roll-out names: by flag, else by environment, else by file. A bad one is never passed over. */
export function presetServer(argv: string[], env: NodeJS.ProcessEnv, path: string): string | null {
  const flag = argv.find((argument) => argument.startsWith(FLAG));
  const variable = env.HIYORI_SERVER_URL;
  if (flag) return from('--server', () => flag.slice(FLAG.length));
  if (variable) return from('HIYORI_SERVER_URL', () => variable);
  return existsSync(path) ? from(path, () => addressIn(path)) : null;
}
