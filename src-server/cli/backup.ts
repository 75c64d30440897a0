import { createWriteStream, rmSync } from 'node:fs';
import { open, rename, rm, stat } from 'node:fs/promises';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { Command } from 'commander';
import { formatNumber } from '@shared/japanese/format';
import { conflict } from '../core/refusal';
import { readSettings } from '../core/settings';
import { askAtBackupDoor } from '../db/backup/door';
import { dump } from '../db/backup/dump';
import { beginsAsBackup, checkBackup } from '../db/backup/format';
import { openDatabase, type DatabaseLocation } from '../db/database';
import { FolderInUse } from '../db/errors';
import { appliedMigrations } from '../db/migrate';
import { fileRefusal } from './file-errors';
import { notSetUp, requireDatabase } from './session';

export const backupCommand = new Command('backup')
  .description('すべてのデータを1つのファイルに保存します。サーバーを止める必要はありません')
  .argument('<FILE>', '保存先')
  .action(async (file: string) => {
    const { database } = readSettings(process.env);
    requireDatabase(database);
    const existing = await stat(file).catch(() => null);
    if (existing && (!existing.isFile() || (existing.size > 0 && !(await beginsAsBackup(file)))))
      throw conflict(`${file} はバックアップファイルではないため、上書きしません。`);

    // An earlier backup is replaced only by one that has been read back whole.
    const draft = `${file}.${process.pid}.part`;
    for (const signal of ['SIGINT', 'SIGTERM'] as const) {
      process.once(signal, () => {
        rmSync(draft, { force: true });
        process.kill(process.pid, signal);
      });
    }
    try {
      await (await open(draft, 'wx', 0o600)).close();
      await writeBackup(database, () => createWriteStream(draft, { flush: true }));
      const { rows, companies } = await checkBackup(draft);
      // A mistyped folder that `serve` has since made must not replace a real backup.
      if (companies === 0) throw notSetUp();
      await rename(draft, file);
      console.log(`${file} に ${formatNumber(rows)}行を保存しました。`);
    } catch (error) {
      throw fileRefusal(file, error);
    } finally {
      await rm(draft, { force: true });
    }
  });

/** It does not migrate, so that a backup taken before an upgrade still suits the old program. */
async function writeBackup(location: DatabaseLocation, destination: () => Writable): Promise<void> {
  const database = await openDatabase(location).catch(async (error: unknown) => {
    const served = error instanceof FolderInUse && (await askAtBackupDoor(error.folder));
    if (!served) throw error;
    await pipeline(served, destination());
    return null;
  });
  if (!database) return;
  try {
    if ((await appliedMigrations(database.db)).length === 0) throw notSetUp();
    await dump(database.db, new Date(), destination());
  } finally {
    await database.close();
  }
}
