// A backup is gzipped lines of JSON: a header, then each table's heading and rows, then a trailer.
// Every value is PostgreSQL's own text for it, so nothing is rounded or reinterpreted on the way.
import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import split from 'split2';
import * as z from 'zod';
import { DatabaseUnavailable } from '../errors';

export const FORMAT = { format: 'hiyori-backup', version: 1 } as const;

const header = z.object({
  format: z.literal(FORMAT.format),
  version: z.int(),
  made_at: z.string(),
  migrations: z.array(z.string()),
});
const heading = z.object({ table: z.string(), columns: z.array(z.string()) });
const trailer = z.object({ rows: z.int(), sequences: z.record(z.string(), z.string()) });

export type Header = z.output<typeof header>;
export type Heading = z.output<typeof heading>;
export type Trailer = z.output<typeof trailer>;

/** `rows` are lines as they stand in the file: JSON arrays, which only the database parses. */
export type Part = { header: Header } | { heading: Heading; rows: string[] } | { trailer: Trailer };

export class BadBackup extends DatabaseUnavailable {}

const NOT_A_BACKUP = 'hiyori backup で作ったファイルではありません。';
const DAMAGED = 'バックアップファイルが壊れているか、途中で切れています。';
const CHARACTERS_A_PART = 2_000_000;
// A stored bank file is one very long line, which is searched again with each chunk.
const CHUNK_BYTES = 4 << 20;

/** Not `readline`, which also breaks a line at the U+2028 that JSON may hold. */
const linesOf = (file: string): AsyncIterable<string> =>
  pipeline(
    createReadStream(file, { highWaterMark: CHUNK_BYTES }),
    createGunzip({ chunkSize: CHUNK_BYTES }),
    split(),
    () => undefined,
  );

/** Reads a backup in parts of bounded size. It ends without an error only if the file is whole. */
export async function* readBackup(file: string): AsyncGenerator<Part> {
  let [opened, closed, count, size] = [false, false, 0, 0];
  let part: { heading: Heading; rows: string[] } | undefined;
  try {
    for await (const line of linesOf(file)) {
      if (closed) throw new BadBackup(DAMAGED);
      if (!opened) {
        const first = header.parse(JSON.parse(line));
        opened = true;
        yield { header: first };
      } else if (part && line.startsWith('[')) {
        part.rows.push(line);
        [count, size] = [count + 1, size + line.length];
        if (size < CHARACTERS_A_PART) continue;
        yield part;
        [part, size] = [{ heading: part.heading, rows: [] }, 0];
      } else {
        if (part) yield part;
        const mark = z.union([heading, trailer]).parse(JSON.parse(line));
        [part, size] = ['table' in mark ? { heading: mark, rows: [] } : undefined, 0];
        if ('table' in mark) continue;
        if (mark.rows !== count) throw new BadBackup(DAMAGED);
        closed = true;
        yield { trailer: mark };
      }
    }
  } catch (error) {
    // The file system's own errors say more than these would.
    if (error instanceof Error && 'syscall' in error) throw error;
    throw new BadBackup(opened ? DAMAGED : NOT_A_BACKUP, { cause: error });
  }
  if (!closed) throw new BadBackup(opened ? DAMAGED : NOT_A_BACKUP);
}

/** Reads all of a backup, and counts what it has. */
export async function checkBackup(file: string): Promise<{ rows: number; companies: number }> {
  let [rows, companies] = [0, 0];
  for await (const part of readBackup(file)) {
    if ('trailer' in part) rows = part.trailer.rows;
    else if ('heading' in part && part.heading.table === 'companies') companies += part.rows.length;
  }
  return { rows, companies };
}

export async function beginsAsBackup(file: string): Promise<boolean> {
  const parts = readBackup(file);
  try {
    return !(await parts.next()).done;
  } catch {
    return false;
  } finally {
    await parts.return(undefined);
  }
}
