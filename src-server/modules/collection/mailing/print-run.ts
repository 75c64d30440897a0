import { sql } from 'kysely';
import * as api from '@shared/api/collection/mailing';
import { sum } from '@shared/kit/collections';
import type { MailState } from '@shared/enums/mailing';
import type { Month } from '@shared/japanese/calendar';
import { formatMonth } from '@shared/japanese/format';
import type { Context } from '@server/core/context';
import { conflict } from '@server/core/refusal';
import { implement, type UseCase } from '@server/core/use-case';
import { divideIntoFiles } from './divide-into-files';
import { mailState, stopReason } from './mail-state';
import { notifyPaperless } from './notify-paperless';

const MOST_TO_PULL = 100;

export async function requireClosed(ctx: Context, month: Month): Promise<void> {
  if (!(await ctx.from('closed_months').select('month').where('month', '=', month).executeTakeFirst()))
    throw conflict(`${formatMonth(month)}はまだ締められていません。`);
}

/** A run takes only what no earlier one has, so asking twice sends nothing twice. */
export function planPrintRunOf(fileSize: number): UseCase<typeof api.planPrintRun> {
  return implement(
    api.planPrintRun,
    async (ctx, { month }) => {
      await requireClosed(ctx, month);
      ctx.progress({ done: 0, total: 2, label: '郵便番号順に並べています' });
      const files = await divideIntoFiles(ctx, month, fileSize);
      ctx.progress({ done: 1, total: 2, label: '郵送しない請求書の通知を用意しています' });
      const data = {
        file_count: files.length,
        invoice_count: sum(files, (count) => count),
        notified_count: await notifyPaperless(ctx, month),
      };
      ctx.audit({ after: { month, ...data } });
      return { data };
    },
    { holds: ['mailing'], long: true },
  );
}

export const planPrintRun = planPrintRunOf(api.INVOICES_PER_FILE);

export const getPrintRun = implement(
  api.getPrintRun,
  async (ctx, { month }) => {
    await requireClosed(ctx, month);
    const states = await ctx
      .from('invoices')
      .select([mailState(ctx).as('state'), sql<number>`count(*)`.as('count')])
      .where('month', '=', month)
      .groupBy(sql`1`)
      .execute();
    const rows = await ctx
      .from('print_files')
      .selectAll()
      .where('month', '=', month)
      .orderBy('number')
      .execute();
    const to_pull = await ctx
      .from('print_files')
      .innerJoin('print_items', 'print_items.file_id', 'print_files.id')
      .innerJoin('invoices', 'invoices.id', 'print_items.invoice_id')
      .select(['invoices.id', 'invoices.number', 'print_files.number as file_number'])
      .select(stopReason.$castTo<MailState>().as('reason'))
      .where('print_files.month', '=', month)
      .where('fetched_at', 'is not', null)
      .where('sent_on', 'is', null)
      .where('skipped', '=', false)
      .where(stopReason, 'is not', null)
      .orderBy('print_files.number')
      .orderBy('position')
      .limit(MOST_TO_PULL)
      .execute();
    const files = rows.map((file) => ({ ...file, fetched_at: file.fetched_at?.toISOString() ?? null }));
    return { data: { month, states, files, to_pull } };
  },
  { transaction: 'snapshot' },
);
