import { MAX_FILE_ROWS } from '@shared/api/imports';
import { formatNumber } from '@shared/japanese/format';

export interface MergedCell {
  text: string;
  /** The last line that it covers. */
  through: number;
}

export interface RawRow {
  /** As a spreadsheet numbers it. */
  line: number;
  cells: readonly (string | undefined)[];
  /** By column, the latest merged cell to begin on or above this row. */
  merged?: readonly (MergedCell | undefined)[];
}

export interface Batch {
  rows: RawRow[];
  /** How much of the sheet has been read, from 0 to 1. */
  share: number;
}

export interface Sheet {
  /** Null where a file holds only one. */
  name: string | null;
  hidden?: boolean;
  batches: AsyncIterable<Batch> | Iterable<Batch>;
}

/** A way to turn bytes into rows under headings. */
export interface Format {
  recognises: (bytes: Buffer) => boolean;
  open: (bytes: Buffer, isHeading: (text: string) => boolean) => Sheet[] | Promise<Sheet[]>;
}

/** A fault of the file itself, in words for whoever chose it. */
export class Unreadable extends Error {
  constructor(
    message: string,
    readonly line: number | null = null,
  ) {
    super(message);
  }
}

/** `count` includes the heading row. */
export function checkRowCount(count: number): void {
  if (count > MAX_FILE_ROWS + 1) {
    throw new Unreadable(
      `行数が上限の${formatNumber(MAX_FILE_ROWS)}行を超えています。分けて取り込んでください`,
    );
  }
}
