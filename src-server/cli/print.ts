import { fstatSync, writeFileSync } from 'node:fs';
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

/**
 * The same, and says whether its reader stayed to the end. Nothing is read ahead, since a body that is read to its
 * end may record that it was output.
 */
export async function printWhole({ body }: Download): Promise<boolean> {
  const { fd, isTTY } = process.stdout;
  const target = fstatSync(fd);
  const isStream = isTTY || target.isFIFO() || target.isSocket();
  try {
    for await (const chunk of body instanceof Uint8Array ? [body] : body) {
      if (isStream) await write(chunk);
      // Into a file, `process.stdout` takes a write that a full disk cut short for a whole one.
      else writeFileSync(fd, chunk);
    }
    return true;
  } catch (error) {
    if (!readerLeft(error)) throw fileRefusal(NAME, error);
    return false;
  }
}

function write(chunk: string | Uint8Array): Promise<void> {
  return new Promise((resolve, reject) => {
    process.stdout.write(chunk, (error) => (error ? reject(error) : resolve()));
  });
}
