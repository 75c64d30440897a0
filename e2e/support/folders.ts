import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdtempSync, openSync, closeSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { tryLock } from 'fs-native-extensions';

/** A copy of a data folder that is slow to make. One worker makes it, once for the whole run. */
export async function copyOf(name, make) {
  const root = process.env.HIYORI_E2E_ROOT;
  const original = join(root, createHash('sha256').update(name).digest('hex').slice(0, 16));
  const lock = openSync(`${original}.lock`, 'a+');
  try {
    while (!tryLock(lock)) await setTimeout(100);
    if (!existsSync(original)) {
      const draft = join(mkdtempSync(join(root, 'draft-')), 'data');
      await make(draft);
      renameSync(draft, original);
    }
  } finally {
    closeSync(lock);
  }
  const copy = mkdtempSync(join(root, 'copy-'));
  cpSync(original, copy, { recursive: true });
  return copy;
}
