import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'electron-builder';
import { findElectron } from './find-electron.js';

/** Packages the built app round the Electron at hand, as an installer would hold it. Gives the asar's path. */
export async function packDesktop(output) {
  const electron = findElectron();
  if (!electron) throw new Error('There is no Electron to package. Run `node scripts/ensure-electron.js`.');
  await build({
    dir: true,
    publish: 'never',
    config: {
      extends: './electron-builder.config.js',
      electronDist: electron.folder,
      electronVersion: electron.version,
      directories: { output },
    },
  });
  const files = readdirSync(output, { recursive: true });
  return join(
    output,
    files.find((path) => basename(path) === 'app.asar'),
  );
}

if (process.argv[1] === import.meta.filename) await packDesktop(process.argv[2]);
