import * as api from '@shared/api/collection/mailing';
import type { IsoDate } from '@shared/japanese/calendar';
import { formatDate } from '@shared/japanese/format';
import type { Context } from '@server/core/context';
import { find } from '@server/core/records';
import { conflict, invalid } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { isAnyOf } from '@server/db/bulk';
import type { Row } from '@server/db/schema';

async function saveSentDate(
  ctx: Context,
  files: Row<'print_files'>[],
  sent_on: IsoDate | null,
): Promise<void> {
  if (sent_on !== null && sent_on > ctx.today) throw invalid('sent_on', '今日までの日付を入力してください');
  for (const { id, planned_on, sent_on: before } of files) {
    if (sent_on !== null && sent_on < planned_on)
      throw invalid('sent_on', `ファイルの作成日（${formatDate(planned_on)}）以降の日付を入力してください`);
    ctx.audit({ subject: { table: 'print_files', id }, before: { sent_on: before }, after: { sent_on } });
  }
  await ctx.db
    .updateTable('print_files')
    .set({ sent_on })
    .where(
      isAnyOf(
        'id',
        files.map(({ id }) => id),
      ),
    )
    .execute();
}

export const setFileSent = implement(api.setFileSent, async (ctx, { id, sent_on }) => {
  const file = await find(ctx, 'print_files', id);
  if (file.fetched_at === null) throw conflict('このファイルはまだ出力されていません。');
  if (file.claim !== null) throw conflict('このファイルは、出力できたかどうかが確認されていません。');
  await saveSentDate(ctx, [file], sent_on);
  return { data: { id } };
});

export const setRunSent = implement(api.setRunSent, async (ctx, { month, sent_on }) => {
  const files = await ctx
    .from('print_files')
    .selectAll()
    .where('month', '=', month)
    .where('fetched_at', 'is not', null)
    .where('claim', 'is', null)
    .where('sent_on', 'is', null)
    .where('invoice_count', '>', 0)
    .forNoKeyUpdate()
    .execute();
  if (files.length === 0) throw conflict('出力済みで、発送日のないファイルはありません。');
  await saveSentDate(ctx, files, sent_on);
  return { data: { file_count: files.length } };
});
