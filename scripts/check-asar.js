// Lists what the desktop package's asar holds, and fails if it is too big or holds anything but the client.
// With no path it packs one first.
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, sep } from 'node:path';
import { extractFile, listPackage, statFile } from '@electron/asar';
import { packDesktop } from './pack-desktop.js';

const LIMIT_BYTES = 15_000_000;
const KEYTAR = 'node_modules/keytar/build/Release/keytar.node';
const REQUIRED = [
  'package.json',
  'out/main/index.js',
  'out/preload/index.cjs',
  'out/renderer/index.html',
  KEYTAR,
];
const ALLOWED = /^(package\.json$|out\/(main|preload|renderer)\/|node_modules\/keytar\/)/;
/** Words that the server's libraries and its SQL would bring into a bundle. */
const SERVER_CODE = /fastify|kysely|pglite|pg-boss|argon2|create table/i;

function check(asar) {
  const files = listPackage(asar)
    .map((path) => ({ native: path.slice(1), path: path.slice(1).replaceAll(sep, '/') }))
    .map((file) => ({ ...file, ...statFile(asar, file.native) }))
    .filter((file) => !file.files);
  const { size } = statSync(asar);

  const assets = files.filter(({ path }) => path.startsWith('out/renderer/assets/'));
  const line = (bytes, name) => console.log(`${Math.ceil(bytes / 1000)} kB`.padStart(9), name);
  for (const file of files) if (!assets.includes(file)) line(file.size, file.path);
  line(
    assets.reduce((total, file) => total + file.size, 0),
    `out/renderer/assets/ (${assets.length} files)`,
  );
  line(size, 'in all');

  const isServerCode = ({ path, native }) =>
    path.startsWith('out/') && SERVER_CODE.test(extractFile(asar, native).toString());
  return [
    ...(size < LIMIT_BYTES ? [] : ['It is 15 MB or more.']),
    ...REQUIRED.filter((path) => !files.some((file) => file.path === path)).map(
      (path) => `${path} is missing.`,
    ),
    ...files.filter(({ path }) => !ALLOWED.test(path)).map(({ path }) => `${path} does not belong.`),
    ...files.filter(isServerCode).map(({ path }) => `${path} holds server code.`),
    ...files
      .filter(({ path, unpacked }) => path === KEYTAR && !unpacked)
      .map(() => 'keytar is not unpacked.'),
  ];
}

const [given] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), 'hiyori-asar-'));
try {
  const faults = check(given ?? (await packDesktop(scratch)));
  for (const fault of faults) console.error(fault);
  process.exitCode = faults.length > 0 ? 1 : 0;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
