// Installs the package outside the checkout, as a user would, and takes its demo through a close.
// Usage: npm run check:package [-- --git], which installs from this repository's URL and not from the tarball.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const folder = mkdtempSync(join(tmpdir(), 'hiyori-package-'));
const env = { ...process.env, DATABASE_URL: '', HIYORI_DATA_DIR: join(folder, 'data'), PORT: '0' };
const bin = join(folder, 'node_modules', '.bin', 'hiyori');
const run = (command, args, cwd = folder) =>
  execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

function source() {
  if (process.argv.includes('--git')) return `git+${pathToFileURL(process.cwd())}`;
  const printed = run('npm', ['pack', '--loglevel=error', '--pack-destination', folder], process.cwd());
  return join(folder, printed.trim().split('\n').at(-1));
}

async function closeLastMonth(url) {
  const headers = { 'content-type': 'application/json', 'x-requested-with': 'XMLHttpRequest' };
  async function call(path, body) {
    const response = await fetch(url + path, {
      headers,
      ...(body && { method: 'POST', body: JSON.stringify(body) }),
    });
    if (!response.ok) throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
    return response;
  }
  const data = async (path, body) => (await (await call(path, body)).json()).data;

  await call(/\/assets\/[^"]+\.js/.exec(await (await call('/')).text())[0]);
  const login = await call('/api/login', {
    type: 'company',
    login: 'admin@example.test',
    password: 'hiyori-demo-pass',
  });
  headers.cookie = login.headers.getSetCookie()[0].split(';')[0];
  const next = (await data('/api/billing/months')).next.month;
  const { invoice_count } = await data(`/api/billing/months/${next}/close`, {});
  const [invoice] = await data(`/api/invoices?month=${next}`);
  const pdf = await (await call(`/api/invoices/${invoice.id}/pdf`)).text();
  if (!pdf.trimEnd().endsWith('%%EOF')) throw new Error('The invoice is not a whole PDF.');
  console.log(`The installed demo closed ${next} with ${invoice_count} invoices.`);
}

try {
  writeFileSync(join(folder, 'package.json'), '{ "private": true }');
  // Strict, so that a dependency which asks for a newer Node than this one is noticed.
  run('npm', [
    'install',
    '--engine-strict',
    '--loglevel=error',
    '--no-audit',
    '--no-fund',
    '--prefer-offline',
    source(),
  ]);
  const demo = spawn(bin, ['demo'], { cwd: folder, env, stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(demo, 'exit');
  try {
    const [greeting] = await Promise.race([once(demo.stdout, 'data'), exited]);
    await closeLastMonth(/http:\S+/.exec(String(greeting))[0]);
  } finally {
    demo.kill();
    await exited;
  }
  console.log(run(bin, ['--company-id', '1', 'verify']).trim());
} finally {
  rmSync(folder, { recursive: true, force: true });
}
