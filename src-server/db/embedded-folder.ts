import { closeSync, mkdirSync, openSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { tryLock } from 'fs-native-extensions';
import { DatabaseUnavailable, FolderInUse } from './errors';

const NOT_A_FOLDER = 'フォルダーではありません。HIYORI_DATA_DIR を確かめてください';
const CAUSES: Record<string, string> = {
  EACCES: '読み書きする権限がありません。フォルダーの所有者として実行してください',
  EEXIST: NOT_A_FOLDER,
  ENOTDIR: NOT_A_FOLDER,
};

export function clusterIn(folder: string): string {
  return join(folder, 'postgres');
}

function within<T>(folder: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    const cause = CAUSES[code] ?? `使えません（${code}）`;
    throw new DatabaseUnavailable(`データフォルダー ${folder} は${cause}。`, { cause: error });
  }
}

export function hasEmbeddedDatabase(folder: string): boolean {
  return within(folder, () => statSync(clusterIn(folder), { throwIfNoEntry: false }) !== undefined);
}

/**
 * Two processes on one embedded database silently lose data. The operating system holds this lock,
 * so a crash releases it. Returns the function that releases it in good order.
 */
export function lockFolder(folder: string): () => void {
  const fd = within(folder, () => {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    return openSync(join(folder, 'hiyori.lock'), 'a+');
  });
  if (!tryLock(fd)) {
    closeSync(fd);
    throw new FolderInUse(folder);
  }
  return () => closeSync(fd);
}
