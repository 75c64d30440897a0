import { sql } from 'kysely';
import * as api from '@shared/api/collection/mailing';
import { find } from '@server/core/records';
import { conflict } from '@server/core/refusal';
import { implement } from '@server/core/use-case';

export const reportPrintResult = implement(api.reportPrintResult, async (ctx, { id, claim, is_output }) => {
  const { number } = await find(ctx, 'print_files', id);
  const settled = await ctx.db
    .updateTable('print_files')
    .set({ claim: null, ...(!is_output && { fetch_count: 0, fetched_at: null, sheet_count: null }) })
    .where('id', '=', id)
    .where('claim', '=', claim)
    .returning('id')
    .executeTakeFirst();
  if (!settled)
    throw conflict(`No.${number}は、この出力の結果を待っていません。いまの状態を確かめてください。`);
  // No paper exists, so it has neither given a slip nor promised a debit. What a later run has taken stays there.
  if (!is_output) {
    await ctx.db
      .updateTable('print_items')
      .set({ had_slip: false, promised_debit: false, skipped: sql`skipped or outdated` })
      .where('file_id', '=', id)
      .execute();
  }
  ctx.audit({ subject: { table: 'print_files', id }, after: { is_output } });
  return { data: { id } };
});
