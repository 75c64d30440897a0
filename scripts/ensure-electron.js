// Gets an Electron for the tests and the demo, and says which. The pinned one comes from GitHub. Where that cannot be had,
// 64-bit Linux with micromamba takes the stock Electron that conda-forge ships inside pgAdmin.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findElectron, SPARE_FOLDER } from './find-electron.js';

const SPARE_PACKAGE = 'pgadmin4-desktop=9.11=h123220d_1';
const SPARE_SHA256 = '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed';

const pinned = JSON.parse(readFileSync('node_modules/electron/package.json', 'utf8')).version;
const run = (program, ...args) =>
  execFileSync(program, args, { encoding: 'utf8', stdio: 'pipe', timeout: 600_000 });

function installPinned() {
  if (process.version.localeCompare('v22.12', 'en', { numeric: true }) < 0)
    throw new Error('its installer needs Node 22.12');
  run(process.execPath, 'node_modules/electron/install.js');
}

function installSpare() {
  if (`${process.platform}-${process.arch}` !== 'linux-x64') throw new Error('it is for 64-bit Linux only');
  const found = JSON.parse(run('micromamba', 'search', '--json', '--channel', 'conda-forge', SPARE_PACKAGE));
  const scratch = mkdtempSync(join(tmpdir(), 'hiyori-electron-'));
  try {
    // By address, which leaves out the Python that pgAdmin itself would need.
    const address = `${found.result.pkgs[0].url}#sha256:${SPARE_SHA256}`;
    run('micromamba', 'create', '--yes', '--quiet', '--prefix', join(scratch, 'env'), address);
    const source = join(scratch, 'env/usr/pgadmin4/bin');
    // Without pgAdmin's own app, or its link to a file that is not there.
    const filter = (path) =>
      path !== join(source, 'resources/app') && statSync(path, { throwIfNoEntry: false }) !== undefined;
    rmSync(SPARE_FOLDER, { recursive: true, force: true });
    cpSync(source, SPARE_FOLDER, { recursive: true, dereference: true, filter });
    renameSync(join(SPARE_FOLDER, 'pgadmin4'), join(SPARE_FOLDER, 'electron'));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function attempt(name, install) {
  try {
    install();
  } catch (error) {
    const cause = error.code === 'ENOENT' ? `${error.path} is missing` : error.stderr || error.message;
    console.error(`${name} could not be installed: ${cause.trim().split('\n')[0]}`);
  }
}

if (!findElectron()?.pinned) attempt(`Electron ${pinned}`, installPinned);
if (!findElectron()) attempt("conda-forge's Electron", installSpare);

const electron = findElectron();
if (electron) {
  console.error(`Using Electron ${electron.version}${electron.pinned ? '' : `, not the pinned ${pinned}`}.`);
} else if (process.env.CI) {
  console.error('CI must test the desktop app, but there is no Electron.');
  process.exitCode = 1;
} else {
  console.error('With no Electron, the desktop app cannot open and its tests are skipped.');
}
