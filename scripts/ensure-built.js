// Lets `npm start` and `npm test` work in a fresh clone: installs and builds, unless that is already done.
// With --desktop it builds the desktop app too.
import { execSync } from 'node:child_process';
import { existsSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const changedAt = (path) => (existsSync(path) ? statSync(path).mtimeMs : 0);

function filesIn(folder) {
  return existsSync(folder) ? readdirSync(folder, { recursive: true }).map((name) => join(folder, name)) : [];
}

// To standard error, which leaves standard output to the command that follows.
function run(command) {
  try {
    execSync(command, { stdio: ['ignore', 2, 2] });
  } catch {
    process.exit(1);
  }
}

if (changedAt('package-lock.json') > changedAt('node_modules/.package-lock.json'))
  run('npm ci --include=dev');

function ensure(script, stamp, configs, sources) {
  const inputs = [
    'package-lock.json',
    ...configs,
    ...['src-shared', 'src-renderer', ...sources].flatMap(filesIn),
  ];
  if (inputs.every((path) => changedAt(path) <= changedAt(stamp))) return;
  run(`npm run ${script}`);
  writeFileSync(stamp, '');
}

ensure(
  'build',
  'dist/.built',
  ['vite.server.config.ts', 'vite.web.config.ts', 'scripts/family-bundle.ts'],
  ['src-server', 'web-users'],
);
if (process.argv.includes('--desktop'))
  ensure('build:desktop', 'out/.built', ['electron.vite.config.ts'], ['src-main', 'src-preload']);
