// Runs the built `hiyori` command, as a user would.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

export const BIN = fileURLToPath(new URL('../../dist/server/hiyori.js', import.meta.url));

/** See in-process.ts. */
export const inProcess = () => import(new URL('../../dist/e2e/hiyori.js', import.meta.url).href);

/** Optimising the embedded database's code takes more time than a test's short life gives back. */
const SHORT_LIVED = ['--no-wasm-tier-up', '--no-wasm-dynamic-tiering', '--wasm-lazy-validation'];

function start(args, env) {
  // A developer's own database must never be the one that a test writes to.
  const child = spawn(process.execPath, [...SHORT_LIVED, BIN, ...args], {
    env: { ...process.env, DATABASE_URL: '', PORT: '0', HIYORI_LOG_LEVEL: 'warn', ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'])
    child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  return { child, output, closed: once(child, 'close') };
}

/** Runs a command to its end, whatever its exit code. */
export async function runHiyori(args, env) {
  const { output, closed } = start(args, env);
  const [code] = await closed;
  return { code, ...output };
}

/** Runs a command that must succeed, and gives its standard output. */
export async function hiyori(args, env) {
  const { code, stdout, stderr } = await runHiyori(args, env);
  if (code !== 0) throw new Error(`hiyori ${args.join(' ')} exited with ${code}: ${stderr}`);
  return stdout;
}

/** Starts `serve` or `demo`, and waits until it prints its address. */
export async function startHiyori(command, env) {
  const { child, output, closed } = start([command], env);
  const url = await new Promise((resolve, reject) => {
    child.stdout.on('data', () => {
      const address = /http:\/\/127\.0\.0\.1:\d+/.exec(output.stdout);
      if (address) resolve(address[0]);
    });
    closed.then(() => reject(new Error(`hiyori ${command} stopped: ${output.stderr}`)));
  });
  return {
    url,
    output,
    pid: child.pid,
    async stop(signal = 'SIGTERM') {
      child.kill(signal);
      return (await closed)[0];
    },
  };
}
