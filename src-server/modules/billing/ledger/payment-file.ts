import type { IsoDate } from '@shared/japanese/calendar';
import type { RawRow } from '@server/adapters/files/format';
import type { Context } from '@server/core/context';

export interface Notice {
  line: number | null;
  message: string;
}

/** What taking in one file did. */
export interface Intake {
  /** Lines that were new, and lines that an earlier file had brought. */
  added: number;
  unchanged: number;
  /** For the clerk, such as 振替済 12件 150,000円、振替不能 1件 8,800円. */
  summary: string;
  /** The new money by date. What a bank or an agent took back is negative. */
  paid?: { on: IsoDate; amount: number }[];
  notices?: Notice[];
}

/** A kind of fixed-width file in which a bank or an agent reports money. `imports/payment-files/kinds.ts` lists them. */
export interface PaymentFileKind {
  label: string;
  /** Looks only at the start, so that a damaged file is still refused as what it is. */
  recognises: (bytes: Buffer) => boolean;
  /**
   * Reads the file and applies it, holding the books. Throwing `Unreadable` at any point refuses it and undoes
   * every write, as a dry run does. Lines may come again, in this file or another. `fileId` is in `payment_files`.
   */
  takeIn: (ctx: Context, bytes: Buffer, fileId: number) => Promise<Intake>;
}

/** The same, for money that is reported in rows: a CSV file, or a sheet of a workbook. */
export interface PaymentSheet {
  label: string;
  takeIn: (ctx: Context, rows: readonly RawRow[], fileId: number) => Promise<Intake>;
}
