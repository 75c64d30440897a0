import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dateInJapan } from '@shared/japanese/calendar';
import { openApp } from '../core/app';
import { conflict } from '../core/refusal';
import type { Settings } from '../core/settings';
import { clusterIn, hasEmbeddedDatabase, lockFolder } from '../db/embedded-folder';
import { seedDemo } from './seed-demo';

/** It lives inside the database's own folder, so it can never vouch for a database made later in the same place. */
const markIn = (folder: string): string => join(clusterIn(folder), 'hiyori-demo');

/**
 * Leaves today's demo data in a folder. Data that this build made today is kept, with whatever the visitor
 * has changed; a `build` of null never matches. Any database that the demo did not make is refused.
 */
export async function prepareDemoFolder(
  settings: Settings,
  folder: string,
  build: string | null,
  onBuilding: () => void,
): Promise<void> {
  refuseRealData(folder);
  const unlock = lockFolder(folder);
  try {
    // Again, now that nobody else can be making one.
    refuseRealData(folder);
    const stamp = `${dateInJapan(new Date())} ${build ?? ''}`;
    if (build !== null && hasEmbeddedDatabase(folder) && readFileSync(markIn(folder), 'utf8') === stamp)
      return;
    onBuilding();
    await rebuild(settings, folder, stamp);
  } finally {
    unlock();
  }
}

function refuseRealData(folder: string): void {
  if (hasEmbeddedDatabase(folder) && !existsSync(markIn(folder))) {
    throw conflict(
      `${folder} にはデモ以外のデータがあるため、デモには使えません。HIYORI_DATA_DIR を外すか、空のフォルダーを指定してください。`,
    );
  }
}

/** Builds to one side and then swaps, so an interrupted build is never served. */
async function rebuild(settings: Settings, folder: string, stamp: string): Promise<void> {
  const draft = join(folder, 'hiyori-demo.new');
  rmSync(draft, { recursive: true, force: true });
  const app = await openApp({ ...settings, database: { folder: draft } });
  try {
    await seedDemo(app);
  } finally {
    await app.database.close();
  }
  writeFileSync(markIn(draft), stamp);
  if (hasEmbeddedDatabase(folder)) renameSync(clusterIn(folder), join(draft, 'old'));
  renameSync(clusterIn(draft), clusterIn(folder));
  rmSync(draft, { recursive: true });
}
