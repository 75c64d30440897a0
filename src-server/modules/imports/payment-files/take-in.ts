import { createHash } from 'node:crypto';
import { MAX_FILE_BYTES, type Upload } from '@shared/api/imports';
import { Unreadable } from '../../../adapters/files/format';
import type { Context } from '../../../core/context';
import type { PaymentFileKind } from '../../receivables/payment-file';
import type { Report } from '../report';
import { PAYMENT_FILE_KINDS } from './kinds';

export interface PaymentFile {
  name: string;
  bytes: Buffer;
  kind: PaymentFileKind;
}

export const printableName = (name: string): string => name.replace(/[\p{Cc}\p{Cs}]/gu, '');

export function sortOut(uploads: readonly Upload[]): { paymentFiles: PaymentFile[]; others: Upload[] } {
  const paymentFiles: PaymentFile[] = [];
  const others: Upload[] = [];
  for (const upload of uploads) {
    const bytes = Buffer.from(upload.bytes.buffer, upload.bytes.byteOffset, upload.bytes.length);
    const kind =
      bytes.length <= MAX_FILE_BYTES && PAYMENT_FILE_KINDS.find(({ recognises }) => recognises(bytes));
    if (kind) paymentFiles.push({ name: printableName(upload.name), bytes, kind });
    else others.push(upload);
  }
  paymentFiles.sort((a, b) => PAYMENT_FILE_KINDS.indexOf(a.kind) - PAYMENT_FILE_KINDS.indexOf(b.kind));
  return { paymentFiles, others };
}

/** Applies each file and reports on it. After an error, the caller must undo everything. */
export async function takeIn(ctx: Context, files: readonly PaymentFile[], report: Report): Promise<void> {
  for (const file of files) {
    const place = { file: file.name, column: null };
    try {
      const { id, isNew } = await register(ctx, file);
      const { notices = [], ...intake } = await file.kind.takeIn(ctx, file.bytes, id);
      if (isNew)
        await ctx.db
          .updateTable('payment_files')
          .set({ summary: intake.summary })
          .where('id', '=', id)
          .execute();
      report.addPaymentFile({ file: file.name, label: file.kind.label, ...intake });
      for (const { line, message } of notices) report.addNotice({ ...place, row: line, message });
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      report.addError({ ...place, row: error.line, message: error.message });
    }
  }
}

async function register(
  ctx: Context,
  { name, bytes, kind }: PaymentFile,
): Promise<{ id: number; isNew: boolean }> {
  const digest = createHash('sha256').update(bytes).digest('hex');
  const known = await ctx.from('payment_files').select('id').where('digest', '=', digest).executeTakeFirst();
  if (known) return { ...known, isNew: false };
  const { id } = await ctx.db
    .insertInto('payment_files')
    .values({
      company_id: ctx.companyId,
      label: kind.label,
      name,
      digest,
      imported_at: ctx.now,
      imported_by: ctx.actor.name,
    })
    .returning('id')
    .executeTakeFirstOrThrow();
  return { id, isNew: true };
}
