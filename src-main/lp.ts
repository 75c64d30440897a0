import { execFile } from 'node:child_process';
import type { Job, JobOutcome } from './printing';

const TRUE_SIZE = ['media=A4', 'sides=one-sided', 'print-scaling=none'].flatMap((option) => ['-o', option]);
const SPOOL_WITHIN_MS = 5 * 60_000;

/** Gives a PDF to CUPS, which takes it as it is and says whether it did. */
export function printByLp({ bytes, title, printer }: Job): Promise<JobOutcome> {
  return new Promise((resolve) => {
    const args = ['-d', printer, '-t', title, '-n', '1', ...TRUE_SIZE];
    const { stdin } = execFile('lp', args, { timeout: SPOOL_WITHIN_MS }, (error) => {
      if (error) console.error(`Printing failed: ${error.message}`);
      resolve(!error ? 'spooled' : error.code === 'ENOENT' ? 'noCommand' : 'failed');
    });
    // If it stops reading, its exit says why.
    stdin?.on('error', () => null).end(bytes);
  });
}
