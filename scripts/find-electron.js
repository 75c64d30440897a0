import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const MODULES = join(import.meta.dirname, '../node_modules');

/** Where ensure-electron.js puts conda-forge's build. */
export const SPARE_FOLDER = join(MODULES, '.cache/electron');

const textOf = (path) => (existsSync(path) ? readFileSync(path, 'utf8').trim() : undefined);

function runtimeIn(folder, program, pinned) {
  const version = textOf(join(folder, 'version'));
  return version && program && existsSync(join(folder, program))
    ? { folder, executablePath: join(folder, program), version, pinned }
    : undefined;
}

/** The pinned Electron, else the spare one. Looked for by hand, because importing `electron` starts a download. */
export function findElectron() {
  return (
    runtimeIn(join(MODULES, 'electron/dist'), textOf(join(MODULES, 'electron/path.txt')), true) ??
    runtimeIn(SPARE_FOLDER, 'electron', false)
  );
}
