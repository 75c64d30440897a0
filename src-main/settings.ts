import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { parseJson } from './json';
import { parseServerAddress } from './server-address';

function isServer(text: string): boolean {
  try {
    return parseServerAddress(text) === text;
  } catch {
    return false;
  }
}

const bounds = z.object({ x: z.int(), y: z.int(), width: z.int().positive(), height: z.int().positive() });

/** A value that is missing or damaged falls back by itself, and the app still starts. */
const schema = z.object({
  server: z.string().refine(isServer).nullable().catch(null),
  bounds: bounds.nullable().catch(null),
  maximized: z.boolean().catch(false),
  zoom: z.number().min(0.5).max(2).catch(1),
  saveFolder: z.string().nullable().catch(null),
  printer: z.string().nullable().catch(null),
});
type Values = z.output<typeof schema>;

/** What is remembered in a plain file, so never a secret. */
export interface Settings {
  get: () => Values;
  update: (changes: Partial<Values>) => void;
}

export function openSettings(folder: string): Settings {
  const path = join(folder, 'settings.json');

  function read(): Values {
    try {
      return schema.parse(parseJson(readFileSync(path, 'utf8')));
    } catch {
      return schema.parse({});
    }
  }

  let values = read();
  return {
    get: () => values,
    update(changes) {
      values = { ...values, ...changes };
      try {
        mkdirSync(folder, { recursive: true });
        // Renamed into place, so that a crash leaves the old file or the new one.
        writeFileSync(`${path}.new`, JSON.stringify(values, null, 2));
        renameSync(`${path}.new`, path);
      } catch (error) {
        console.error(`The settings last only until the app closes: ${String(error)}`);
      }
    },
  };
}
