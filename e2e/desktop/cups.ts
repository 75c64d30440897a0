// A CUPS server of the test's own, on a socket in its own folder, whose printers write files.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'playwright/test';

const CUPSD = '/usr/sbin/cupsd';
const PARTS = '/usr/lib/cups';

export const CUPS_PROGRAMS = [CUPSD, '/usr/sbin/lpadmin', 'lp', `${PARTS}/filter/pdftopdf`];

/** It cannot print to the edge, which tempts software to shrink the page, and its defaults are wrong for a bill. */
const PPD = `*PPD-Adobe: "4.3"
*FormatVersion: "4.3"
*FileVersion: "1.0"
*LanguageVersion: English
*LanguageEncoding: ISOLatin1
*PCFileName: "LASER.PPD"
*Manufacturer: "Test"
*Product: "(Laser)"
*ModelName: "Test Laser"
*ShortNickName: "Test Laser"
*NickName: "Test Laser"
*PSVersion: "(3010.000) 0"
*ColorDevice: True
*cupsFilter2: "application/vnd.cups-pdf application/pdf 0 -"
${['PageSize', 'PageRegion']
  .map(
    (option) => `*OpenUI *${option}: PickOne
*Default${option}: Letter
*${option} A4: "<</PageSize[595 842]>>setpagedevice"
*${option} Letter: "<</PageSize[612 792]>>setpagedevice"
*CloseUI: *${option}`,
  )
  .join('\n')}
*DefaultImageableArea: Letter
*ImageableArea A4: "12 12 583 830"
*ImageableArea Letter: "12 12 600 780"
*DefaultPaperDimension: Letter
*PaperDimension A4: "595 842"
*PaperDimension Letter: "612 792"
*OpenUI *Resolution: PickOne
*DefaultResolution: 600dpi
*Resolution 600dpi: "<</HWResolution[600 600]>>setpagedevice"
*CloseUI: *Resolution
*OpenUI *Duplex: PickOne
*DefaultDuplex: DuplexNoTumble
*Duplex None: "<</Duplex false>>setpagedevice"
*Duplex DuplexNoTumble: "<</Duplex true>>setpagedevice"
*CloseUI: *Duplex
`;

/** CUPS gives a backend the job's number, user, title, copies and options, and the pages on standard input. */
const backend = (tray) => `#!/bin/sh
cd '${tray}'
printf '%s\\n' "$PRINTER" "$3" "$5" > "$1.txt"
cat > "$1.part" && mv "$1.part" "$1.pdf"
`;

export async function startCups() {
  // As root, CUPS runs its filters as another user, who must be able to get in.
  const folder = mkdtempSync(join(tmpdir(), 'hiyori-cups-'));
  const at = (name) => join(folder, name);
  for (const name of ['bin/backend', 'spool', 'tray']) mkdirSync(at(name), { recursive: true });
  chmodSync(folder, 0o755);
  chmodSync(at('tray'), 0o777);
  for (const name of ['filter', 'daemon']) symlinkSync(join(PARTS, name), at(`bin/${name}`));
  writeFileSync(at('bin/backend/tray'), backend(at('tray')), { mode: 0o755 });
  writeFileSync(at('laser.ppd'), PPD);
  writeFileSync(
    at('cupsd.conf'),
    `Listen ${at('socket')}\nBrowsing No\n<Policy default>\n<Limit All>\nOrder deny,allow\n</Limit>\n</Policy>\n`,
  );
  const places = {
    ...{ ServerRoot: '', StateDir: '', CacheDir: 'cache', ServerBin: 'bin', RequestRoot: 'spool' },
    ...{ ErrorLog: 'errors', AccessLog: 'access', PageLog: 'pages', Printcap: 'printcap' },
  };
  writeFileSync(
    at('files.conf'),
    Object.entries(places)
      .map(([setting, name]) => `${setting} ${at(name)}\n`)
      .join(''),
  );

  const server = spawn(CUPSD, ['-f', '-c', at('cupsd.conf'), '-s', at('files.conf')], { stdio: 'ignore' });
  const closed = once(server, 'close');
  const env = { CUPS_SERVER: at('socket') };
  const run = (program, ...args) =>
    execFileSync(program, args, { env: { ...env, PATH: '/usr/sbin:/usr/bin' }, stdio: 'pipe' }).toString();
  await expect.poll(() => existsSync(at('socket'))).toBe(true);

  return {
    env,
    /** Runs one of CUPS's own commands against this server. */
    run,
    addPrinter: (name) => run('lpadmin', '-p', name, '-E', '-v', 'tray:/', '-P', at('laser.ppd')),
    /** All that has been printed, in order, once the queues are empty. */
    async printed() {
      await expect.poll(() => run('lpstat', '-o')).toBe('');
      return readdirSync(at('tray'))
        .filter((name) => name.endsWith('.pdf'))
        .map((name) => parseInt(name))
        .sort((one, other) => one - other)
        .map((job) => {
          const [printer, title, options] = readFileSync(at(`tray/${job}.txt`), 'utf8').split('\n');
          return { printer, title, options, pdf: readFileSync(at(`tray/${job}.pdf`)) };
        });
    },
    async stop() {
      server.kill();
      await closed;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
