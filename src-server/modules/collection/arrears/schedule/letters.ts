// A scheduled letter is made only as it is put out, so its amount and its slip are those of that moment.
import { sql } from 'kysely';
import { MAX_REMINDERS } from '@shared/api/collection/arrears';
import * as api from '@shared/api/collection/reminder-schedule';
import { LetterFileState, LetterForm, ReminderChannel } from '@shared/enums/arrears';
import { pdfOf } from '@server/adapters/pdf/pdf-of';
import { runAs } from '@server/core/as-visitor';
import { BATCH_SIZE, inBatches } from '@server/core/batches';
import type { Context } from '@server/core/context';
import { csvOf } from '@server/core/csv';
import { after, DAY_MS, HOUR_MS } from '@server/core/durations';
import { holdPayers } from '@server/core/locks';
import { find } from '@server/core/records';
import { conflict } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { insertMany } from '@server/db/bulk';
import type { Row } from '@server/db/schema';
import type { ReminderLetter } from '../draw-reminder';
import type { KnownLines } from '../unmatched-money';
import { duePayers, sendBatch } from './batches';
import { HOUSE_COLUMNS, type HouseLetter } from './house-columns';
import { dropFromQueue } from './queue';
import { isStoppedByRestore, runningSchedule } from './settings';

/** For so long, a file that was thought to have come out can be taken back. */
const RECENT_MS = 7 * DAY_MS;

export async function recentFiles(ctx: Context): Promise<api.LetterFile[]> {
  const files = await ctx
    .from('letter_files')
    .selectAll()
    .select(sql<number>`(select count(*) from reminders where file_id = letter_files.id)`.as('count'))
    .where((eb) =>
      eb('made_at', '>', after(ctx.now, -RECENT_MS)).or('state', '=', LetterFileState.unconfirmed),
    )
    .orderBy('id', 'desc')
    .execute();
  return files.map((file) => ({ ...file, made_at: file.made_at.toISOString() }));
}

export const takeLetters = implement(
  api.takeLetters,
  async (outer, { form, unattended }) => {
    const batch = <T>(work: (ctx: Context) => Promise<T>): Promise<T> =>
      runAs(outer.app, outer.actor, api.takeLetters, work);
    if (await isStoppedByRestore(outer))
      throw conflict(
        'バックアップから復元したため、自動督促は止まっています。「未収金・督促」の画面で再開してください。',
      );
    if (unattended) await batch(takeBackAbandoned);

    const due = await duePayers(outer, ReminderChannel.letter);
    const most = form === LetterForm.pdf ? MAX_REMINDERS : Infinity;
    const known: KnownLines = new Map();
    let taken: { id: number | null; count: number } = { id: null, count: 0 };
    while (due.length > 0 && taken.count < most) {
      const { id: openId, count } = taken;
      const payerIds = due.splice(0, Math.min(BATCH_SIZE, most - count));
      taken = await batch(async (ctx) => {
        const id = openId ?? (await openFile(ctx, form, unattended));
        requireUnconfirmed(await holdFile(ctx, id));
        const total = count + (await sendBatch(ctx, payerIds, ReminderChannel.letter, known, id));
        if (total === 0) await ctx.db.deleteFrom('letter_files').where('id', '=', id).execute();
        return { id: total === 0 ? null : id, count: total };
      });
    }
    outer.audit({ after: { rows: taken.count } });
    return { data: taken };
  },
  { transaction: 'none' },
);

async function openFile(ctx: Context, form: LetterForm, unattended: boolean): Promise<number> {
  const { id } = await ctx.db
    .insertInto('letter_files')
    .values({
      ...{ company_id: ctx.companyId, form, unattended },
      ...{ made_at: ctx.now, made_by: ctx.actor.name, state: LetterFileState.unconfirmed },
    })
    .returning('id')
    .executeTakeFirstOrThrow();
  return id;
}

async function holdFile(ctx: Context, id: number): Promise<Row<'letter_files'>> {
  await find(ctx, 'letter_files', id);
  return ctx.from('letter_files').selectAll().where('id', '=', id).forNoKeyUpdate().executeTakeFirstOrThrow();
}

function requireUnconfirmed({ state }: Row<'letter_files'>): void {
  if (state !== LetterFileState.unconfirmed)
    throw conflict(`このファイルは、すでに「${LetterFileState.labelOf(state)}」になっています。`);
}

/** A script that was killed, or whose output broke off, has nobody to answer for it. */
async function takeBackAbandoned(ctx: Context): Promise<void> {
  const files = await ctx
    .from('letter_files')
    .select('id')
    .where('unattended', '=', true)
    .where('state', '=', LetterFileState.unconfirmed)
    .forNoKeyUpdate()
    .execute();
  for (const { id } of files) await takeBack(ctx, id);
}

/** Its letters no longer count, and wait to be printed again. */
async function takeBack(ctx: Context, id: number): Promise<void> {
  const schedule = await runningSchedule(ctx);
  const letters = await ctx
    .from('reminders')
    .select(['company_id', 'payer_id', 'sent_on as send_on', 'stage', 'stage_name', 'channel', 'amount'])
    .where('file_id', '=', id)
    .execute();
  const payerIds = letters.map(({ payer_id }) => payer_id);
  await holdPayers(ctx, payerIds);
  await ctx.db
    .updateTable('letter_files')
    .set({ state: LetterFileState.lost })
    .where('id', '=', id)
    .execute();
  await dropFromQueue(ctx, payerIds);
  if (schedule) await insertMany(ctx.db, 'reminder_queue', letters);
}

export const reportLetters = implement(api.reportLetters, async (ctx, { id, is_output }) => {
  const file = await holdFile(ctx, id);
  const mayTakeBack = file.state === LetterFileState.output && file.made_at > after(ctx.now, -RECENT_MS);
  if (is_output || !mayTakeBack) requireUnconfirmed(file);
  if (is_output)
    await ctx.db
      .updateTable('letter_files')
      .set({ state: LetterFileState.output })
      .where('id', '=', id)
      .execute();
  else await takeBack(ctx, id);
  ctx.audit({ after: { is_output } });
  return { data: { id } };
});

async function lettersOf(ctx: Context, id: number, form: LetterForm): Promise<AsyncGenerator<HouseLetter[]>> {
  const file = await find(ctx, 'letter_files', id);
  requireUnconfirmed(file);
  if (file.form !== form) throw conflict(`このファイルの形式は、${LetterForm.labelOf(file.form)}です。`);
  if (file.made_at < after(ctx.now, -HOUR_MS))
    throw conflict('作成から時間がたち、金額が古いおそれがあります。印刷待ちに戻して、作り直してください。');
  return inBatches(
    async (last) => {
      const rows = await ctx
        .from('reminders')
        .select(['id', 'stage_name', 'recipient_name', 'letter'])
        .where('file_id', '=', id)
        .where('id', '>', last)
        .orderBy('id')
        .limit(BATCH_SIZE)
        .execute();
      return rows.map(({ letter, ...row }) => ({ ...(letter as ReminderLetter), ...row }));
    },
    (letter) => letter.id,
  );
}

export const getLettersPdf = implement(api.getLettersPdf, async (ctx, { id }) => {
  const batches = await lettersOf(ctx, id, LetterForm.pdf);
  async function* letters(): AsyncGenerator<ReminderLetter & { is_copy: boolean }> {
    for await (const batch of batches) for (const letter of batch) yield { ...letter, is_copy: false };
  }
  const title = `督促状_${ctx.today}_${id}`;
  return { filename: `${title}.pdf`, body: pdfOf(letters(), 'reminder', title, ctx.now) };
});

export const getLettersCsv = implement(api.getLettersCsv, async (ctx, { id }) => ({
  filename: `督促状_発送代行_${ctx.today}_${id}.csv`,
  body: csvOf(HOUSE_COLUMNS, await lettersOf(ctx, id, LetterForm.csv)),
}));
