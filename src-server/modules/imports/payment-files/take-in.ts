import { createHash } from 'node:crypto';
import { Unreadable } from '../../../adapters/files/format';
import type { Context } from '../../../core/context';
import type { Intake } from '@server/modules/billing/ledger/payment-file';
import { storeNotices } from '@server/modules/collection/store/take-in-notices';
import type { Report } from '../report';
import { PAYMENT_FILE_KINDS } from './kinds';

/** A file or a sheet that reports money, read and waiting for its turn. */
export interface PaymentFile {
  name: string;
  label: string;
  /** Of the whole file. */
  digest: string;
  takeIn: (ctx: Context, fileId: number) => Promise<Intake>;
}

export const digestOf = (bytes: Buffer): string => createHash('sha256').update(bytes).digest('hex');

/** Statements come last, since a line of one may be the sum of what the other files report. */
const turnOf = ({ label }: PaymentFile): number =>
  [...PAYMENT_FILE_KINDS, storeNotices, { label }].findIndex((kind) => kind.label === label);

/** Applies each file and reports on it. After an error, the caller must undo everything. */
export async function takeIn(ctx: Context, files: readonly PaymentFile[], report: Report): Promise<void> {
  for (const file of files.toSorted((a, b) => turnOf(a) - turnOf(b))) {
    const place = { file: file.name, column: null };
    try {
      const { id, isNew } = await register(ctx, file);
      const { notices = [], paid = [], ...intake } = await file.takeIn(ctx, id);
      if (isNew)
        await ctx.db
          .updateTable('payment_files')
          .set({ summary: intake.summary })
          .where('id', '=', id)
          .execute();
      report.addPaymentFile({ file: file.name, label: file.label, ...intake });
      for (const { on, amount } of paid) report.addMoney('paid', on, amount);
      for (const { line, message } of notices) report.addNotice({ ...place, row: line, message });
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      report.askAbout(file.name, error.line);
      report.addError({ ...place, row: error.line, column: error.column, message: error.message });
    }
  }
}

async function register(
  ctx: Context,
  { name, label, digest }: PaymentFile,
): Promise<{ id: number; isNew: boolean }> {
  const known = await ctx.from('payment_files').select('id').where('digest', '=', digest).executeTakeFirst();
  if (known) return { ...known, isNew: false };
  const { id } = await ctx.db
    .insertInto('payment_files')
    .values({
      company_id: ctx.companyId,
      label,
      name,
      digest,
      imported_at: ctx.now,
      imported_by: ctx.actor.name,
    })
    .returning('id')
    .executeTakeFirstOrThrow();
  return { id, isNew: true };
}
