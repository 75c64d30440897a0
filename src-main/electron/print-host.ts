import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { BrowserWindow, type WebContents, type WebContentsPrintOptions } from 'electron';
import { printByLp } from '../lp';
import type { Job, JobOutcome, PrintHost } from '../printing';

/**
 * Printed any sooner, a PDF comes out as one blank sheet and is reported as a success. The event is not in
 * Electron's docs, but its own tests wait for it, and nothing else tells.
 */
const PDF_READY = '-pdf-ready-to-print';
const READ_WITHIN_MS = 60_000;
/** Windows converts every page before it answers. */
const SPOOL_WITHIN_MS = 30 * 60_000;

/** No `dpi`: Electron 41 turns any into 72, which shrinks the page on Windows. Left out, it is the printer's own. */
const TRUE_SIZE: WebContentsPrintOptions = {
  silent: true,
  pageSize: 'A4',
  scaleFactor: 100,
  margins: { marginType: 'none' },
  // A slip is cut off, and the next sheet may be another family's.
  duplexMode: 'simplex',
  copies: 1,
};

/** False if the work fails, takes too long, or loses its page. Electron then never answers. */
async function succeeds(work: Promise<boolean>, page: WebContents, ms: number): Promise<boolean> {
  const over = new AbortController();
  const { signal } = over;
  const troubles = [
    setTimeout(ms, null, { signal }),
    ...['render-process-gone', 'destroyed'].map((event) => once(page, event, { signal })),
  ];
  return Promise.race([work, Promise.race(troubles).then(() => false)])
    .catch(() => false)
    .finally(() => over.abort());
}

async function read(page: WebContents, url: string, title: string): Promise<boolean> {
  await Promise.all([once(page, PDF_READY), page.loadURL(url)]);
  // The queue shows this. The viewer sets a title too, but often too late.
  await page.executeJavaScript(`document.title = ${JSON.stringify(title)}`);
  return true;
}

function spool(page: WebContents, deviceName: string): Promise<boolean> {
  return new Promise((resolve) => {
    page.print({ ...TRUE_SIZE, deviceName }, (success, reason) => {
      if (!success) console.error(`Printing failed: ${reason}`);
      resolve(success);
    });
  });
}

async function printFromViewer(window: BrowserWindow, { url, title, printer }: Job): Promise<JobOutcome> {
  // In the app's own session, because the viewer does not load in one that is kept in memory.
  const viewer = new BrowserWindow({ show: false, webPreferences: { sandbox: true, plugins: true } });
  const page = viewer.webContents;
  // Left open, it would keep the app running with nothing to see.
  const close = (): void => viewer.destroy();
  window.once('closed', close);
  try {
    if (!(await succeeds(read(page, url, title), page, READ_WITHIN_MS))) return 'unread';
    return (await succeeds(spool(page, printer), page, SPOOL_WITHIN_MS)) ? 'spooled' : 'failed';
  } finally {
    window.off('closed', close);
    if (!viewer.isDestroyed()) close();
  }
}

export function printHost(window: BrowserWindow): PrintHost {
  return {
    async printers() {
      return (await window.webContents.getPrintersAsync()).map(({ name, displayName, options }) => ({
        name,
        label: displayName || name,
        acceptsJobs: (options as Record<string, unknown>)['printer-is-accepting-jobs'] !== 'false',
      }));
    },

    // On Linux, Electron now and then loses the printer on the way, drops the job and reports success.
    print: (job) => (process.platform === 'linux' ? printByLp(job) : printFromViewer(window, job)),
  };
}
