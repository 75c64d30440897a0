import { cpSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { describe, inject } from 'vitest';
import { createDatabase } from './postgres-cluster';

export const hasServer = inject('clusterUrl') !== null;

/** A folder that is removed when the run ends. */
export function scratchFolder() {
  return mkdtempSync(join(inject('scratch'), 'dir-'));
}

/** The place of a new, empty database. A server's is much quicker to make, so it is the default where there is one. */
export async function newDatabase(kind = hasServer ? 'server' : 'embedded') {
  if (kind === 'server') return { url: await createDatabase(inject('clusterUrl')) };
  const folder = scratchFolder();
  cpSync(inject('emptyFolder'), folder, { recursive: true });
  return { folder };
}

export function describeOnServer(name, suite) {
  describe.skipIf(!hasServer)(`${name} (PostgreSQL server)`, () => suite('server'));
}

export function describeOnBoth(name, suite) {
  describe(`${name} (embedded)`, () => suite('embedded'));
  describeOnServer(name, suite);
}
