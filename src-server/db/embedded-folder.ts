import { closeSync, existsSync, mkdirSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { tryLock } from 'fs-native-extensions';
import { FolderInUse } from './errors';

export function clusterIn(folder: string): string {
  return join(folder, 'postgres');
}

export function hasEmbeddedDatabase(folder: string): boolean {
  return existsSync(clusterIn(folder));
}

/**
 * Two processes on one embedded database silently lose data. The operating system holds this lock,
 * so a crash releases it. Returns the function that releases it in good order.
 */
export function lockFolder(folder: string): () => void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const fd = openSync(join(folder, 'hiyori.lock'), 'a+');
  if (!tryLock(fd)) {
    closeSync(fd);
    throw new FolderInUse(folder);
  }
  return () => closeSync(fd);
}
