import { sql } from 'kysely';
import { pdfOf } from '@server/adapters/pdf/pdf-of';
import * as api from '@shared/api/collection/arrears';
import { Delivery, LetterFileState, ReminderChannel } from '@shared/enums/arrears';
import { equalTo, implementList } from '@server/core/list';
import { find } from '@server/core/records';
import { conflict } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { isAnyOf } from '@server/db/bulk';
import { payersFound } from '@server/modules/billing/ledger/payer-queries';
import { payerColumns, withPayers } from '@server/modules/billing/ledger/with-payers';
import type { ReminderLetter } from './draw-reminder';
import { loadPlans } from './instalments/load-plans';
import { holdsOf, isOvertaken, promisesOf, remindersSent } from './record-queries';
import { about, findStanding } from './standings';

const runSize = sql<number>`(select count(*) from reminders other where other.run_id = reminders.run_id)`;

export const listReminders = implementList(api.reminders, {
  matches(ctx, { channel, sent_on, q }) {
    const query = ctx.from('reminders').select('id').where(equalTo({ channel, sent_on }));
    return q === null ? query : query.where('payer_id', 'in', payersFound(ctx, q));
  },
  sorts: { sent_on: 'sent_on', amount: 'amount' },
  rows: async (ctx, ids) =>
    withPayers(
      ctx,
      await remindersSent(ctx)
        .select(['text', runSize.as('run_size')])
        .where(isAnyOf('id', ids))
        .execute(),
    ),
  csv: {
    督促日: (row) => row.sent_on,
    ...payerColumns((row: api.ReminderRow) => row.payer),
    宛名: (row) => row.recipient_name,
    段階: (row) => row.stage_name,
    方法: (row) =>
      ReminderChannel.labelOf(row.channel) + (row.undelivered ? `（${Delivery.labelOf(row.delivery)}）` : ''),
    金額: (row) => row.amount,
    担当者: (row) => row.sent_by,
  },
});

export const getArrearsHistory = implement(
  api.getArrearsHistory,
  async (ctx, input) => {
    const standing = await findStanding(ctx, input.id);
    const { id } = standing;
    return {
      data: {
        standing,
        reminders: await remindersSent(ctx).select('text').where('payer_id', '=', id).execute(),
        promises: await promisesOf(ctx, [id]).execute(),
        plans: await loadPlans(ctx, [id]),
        holds: await holdsOf(ctx, [id]).execute(),
      },
    };
  },
  { transaction: 'snapshot' },
);

export const getReminderPdf = implement(api.getReminderPdf, async (ctx, { id, whole_run }) => {
  const reminder = await find(ctx, 'reminders', id);
  if (reminder.letter === null) throw conflict('SMSやメールで送った督促には、書面がありません。');
  if (
    reminder.file_id !== null &&
    (await find(ctx, 'letter_files', reminder.file_id)).state !== LetterFileState.output
  )
    throw conflict('この督促状は、出力済みになっていません。「自動督促」のタブから出力してください。');
  const rows = await ctx
    .from('reminders')
    .select(['letter', isOvertaken.as('is_copy')])
    .where(whole_run ? 'run_id' : 'id', '=', whole_run ? reminder.run_id : id)
    .orderBy('id')
    .execute();
  const whose = rows.length === 1 ? about(await findStanding(ctx, reminder.payer_id)) : {};
  ctx.audit({ ...whose, after: { rows: rows.length } });

  const title = `督促状_${reminder.sent_on}_${whole_run ? reminder.run_id : id}`;
  const letters = rows.map(({ letter, is_copy }) => ({ ...(letter as ReminderLetter), is_copy }));
  return { filename: `${title}.pdf`, body: pdfOf(letters, 'reminder', title, ctx.now) };
});
