import * as api from '@shared/api/collection/debits';
import { toBankKana } from '@server/adapters/zengin/kana';
import type { Context } from '@server/core/context';
import { differences } from '@server/core/records';
import { invalid } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { ClosedDay } from '@shared/enums/debits';

export const NAME_BYTES = 40;

/** Not scoped, since a family's form and the public pages state some of it. */
export async function loadDebitSettings({
  db,
  companyId,
}: Pick<Context, 'db' | 'companyId'>): Promise<api.DebitSettings | null> {
  const stored = db.selectFrom('debit_settings').selectAll().where('company_id', '=', companyId);
  return (await stored.executeTakeFirst()) ?? null;
}

export function debitDayInWords({
  debit_day,
  closed_day,
}: Pick<api.DebitSettings, 'debit_day' | 'closed_day'>): string {
  return `毎月${debit_day === 31 ? '末' : debit_day}日（休業日のときは${ClosedDay.labelOf(closed_day)}）`;
}

export const getDebitSettings = implement(api.getDebitSettings, async (ctx) => ({
  data: await loadDebitSettings(ctx),
}));

export const saveDebitSettings = implement(api.saveDebitSettings, async (ctx, settings) => {
  const written = toBankKana(settings.collector_name, Infinity, settings);
  if (written === null) throw invalid('collector_name', '全銀ファイルに使えない文字があります');
  if (written.length > NAME_BYTES)
    throw invalid('collector_name', `濁点も1文字と数えて、${NAME_BYTES}文字以内で入力してください`);

  ctx.audit(differences((await loadDebitSettings(ctx)) ?? {}, settings));
  await ctx.db
    .insertInto('debit_settings')
    .values({ ...settings, company_id: ctx.companyId })
    .onConflict((existing) => existing.column('company_id').doUpdateSet(settings))
    .execute();
  return { data: settings };
});
