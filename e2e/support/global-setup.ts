import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { scratchRoot } from '../../src-server/testing/scratch-root';

/** One place for the data folders that every worker shares. */
export default function setUp() {
  const root = mkdtempSync(join(scratchRoot(), 'hiyori-e2e-'));
  process.env.HIYORI_E2E_ROOT = root;
  return () => rmSync(root, { recursive: true, force: true });
}
