import { createWriteStream, fstatSync } from 'node:fs';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { Download } from '@shared/api/kit/endpoint';
import { fileProblem, fileRefusal } from './file-errors';

const NAME = '標準出力';

/** A reader such as `head` has had all that it wants. */
const readerLeft = (error: unknown): boolean => (error as NodeJS.ErrnoException).code === 'EPIPE';

/** Unheard, a failed write would end the process with a stack trace. */
export function reportFailedOutput(): void {
  process.stdout.on('error', (error) => {
    if (readerLeft(error)) return;
    console.error(fileProblem(NAME, error));
    process.exitCode = 1;
  });
}

/** Writes all of it to standard output, or refuses. */
export async function print(file: Download): Promise<void> {
  await printWhole(file);
}

/** The same, and says whether its reader stayed to the end. */
export async function printWhole({ body }: Download): Promise<boolean> {
  const { fd, isTTY } = process.stdout;
  const source = Readable.from(body instanceof Uint8Array ? [body] : body);
  const target = fstatSync(fd);
  try {
    if (isTTY || target.isFIFO() || target.isSocket()) await pipeline(source, process.stdout, { end: false });
    // Into a file, `process.stdout` takes a write that a full disk cut short for a whole one.
    else await pipeline(source, createWriteStream('', { fd, autoClose: false }));
    return true;
  } catch (error) {
    if (!readerLeft(error)) throw fileRefusal(NAME, error);
    return false;
  }
}
