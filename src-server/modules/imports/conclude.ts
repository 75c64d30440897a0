import { sql } from 'kysely';
import { describeErrors, type ImportReport } from '@shared/api/imports';
import type { Context } from '../../core/context';
import { Refusal } from '../../core/refusal';
import { takeIn, type PaymentFile } from './payment-files/take-in';
import type { Plan } from './plan';
import type { Report } from './report';

interface Work {
  report: Report;
  plan?: Plan;
  paymentFiles: readonly PaymentFile[];
}

/** Carries out all of an import, or none of it. */
export async function conclude(
  ctx: Context,
  { report, plan, paymentFiles }: Work,
  dry_run: boolean,
): Promise<{ data: ImportReport }> {
  async function write(writer: Context): Promise<void> {
    if (!report.hasErrors) await plan?.carryOut(writer);
    await takeIn(writer, paymentFiles, report);
  }
  if (!dry_run) await write(ctx);
  else if (paymentFiles.length > 0) await rehearse(ctx, write);

  const summary = report.summary();
  const { files, payment_files, error_count } = summary;
  if (!dry_run && error_count > 0) {
    const { headline, lines } = describeErrors(summary);
    throw new Refusal(422, headline, { files: lines });
  }
  ctx.audit({
    after: {
      ...(files.length > 0 && { files }),
      ...(payment_files.length > 0 && {
        payment_files: payment_files.map(({ file, summary }) => `${file}: ${summary}`).join('、'),
      }),
      ...(dry_run && { dry_run, error_count }),
    },
  });
  return { data: { ...summary, applied: !dry_run } };
}

/** What a payment does depends on the ones before it, so a dry run does the work and takes it back. */
async function rehearse(ctx: Context, write: (writer: Context) => Promise<void>): Promise<void> {
  await sql`savepoint rehearsal`.execute(ctx.db);
  await write({ ...ctx, audit: () => undefined, afterCommit: () => undefined });
  await sql`rollback to savepoint rehearsal`.execute(ctx.db);
}
