// `npm run desktop`: opens the desktop app on the demo, and starts the demo for it unless one is running.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import envPaths from 'env-paths';
import { findElectron } from './find-electron.js';

function fail(message) {
  console.error(message);
  process.exit(1);
}

const electron = findElectron()?.executablePath ?? fail('`npm start` serves the same screens to a browser.');

/** The address of a demo that is already running. */
async function findDemo() {
  const url = `http://127.0.0.1:${process.env.PORT || 3000}`;
  const response = await fetch(`${url}/api/system-status`).catch(() => null);
  if (!response) return null;
  const status = await response.json().catch(() => null);
  return status?.data?.demo ? url : fail(`${url} is not the demo. Set PORT to a free port.`);
}

/** Resolves with its address once it listens. It stops with this script. */
function startDemo() {
  const demo = spawn(process.execPath, ['dist/server/hiyori.js', 'demo'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  process.on('exit', () => demo.kill());
  demo.on('exit', () => fail('The demo has stopped.'));
  demo.stdout.pipe(process.stdout);
  return once(demo.stdout, 'data').then(([text]) => /http:\S+/.exec(text)[0]);
}

for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

// An editor's terminal may set the first, which would make Electron a plain Node.
const env = {
  ...process.env,
  ELECTRON_RUN_AS_NODE: undefined,
  HIYORI_SERVER_URL: (await findDemo()) ?? (await startDemo()),
  // A profile of its own leaves a clerk's saved server and login alone.
  HIYORI_DESKTOP_DIR: envPaths('hiyori-desktop-demo', { suffix: '' }).data,
};
// Chromium refuses to start its sandbox as root.
const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
const app = spawn(electron, ['out/main/index.js', ...flags], { env, stdio: 'inherit' });
process.on('exit', () => app.kill());
const [code] = await once(app, 'exit');
process.exit(code ?? 1);
