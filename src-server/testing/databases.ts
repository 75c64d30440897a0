import { cpSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { describe, inject } from 'vitest';
import { createDatabase } from './postgres-cluster';

export const hasServer = inject('clusterUrl') !== null;

/** A folder that is removed when the run ends. */
export function scratchFolder() {
  return mkdtempSync(join(inject('scratch'), 'dir-'));
}

async function copyOf(kind, { folder: original, template }) {
  if (kind === 'server') return { url: await createDatabase(inject('clusterUrl'), template) };
  const folder = scratchFolder();
  cpSync(original, folder, { recursive: true });
  return { folder };
}

/** A server's database is much quicker, so it is the default where there is one. */
const USUAL = hasServer ? 'server' : 'embedded';

/** The place of a new, empty database. */
export const newDatabase = (kind = USUAL) => copyOf(kind, { folder: inject('emptyFolder') });

/** The same, already migrated. */
export const readyDatabase = (kind = USUAL) => copyOf(kind, inject('ready'));

export function describeOnServer(name, suite) {
  describe.skipIf(!hasServer)(`${name} (PostgreSQL server)`, () => suite('server'));
}

export function describeOnBoth(name, suite) {
  describe(`${name} (embedded)`, () => suite('embedded'));
  describeOnServer(name, suite);
}
