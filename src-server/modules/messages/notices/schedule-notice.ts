import { sql } from 'kysely';
import type { Checked } from '@shared/api/kit/endpoint';
import * as api from '@shared/api/messages/notices';
import { HEAD_OFFICE } from '@shared/enums/roles';
import { NoticeChannel, NoticeKind, NoticeStatus } from '@shared/enums/notices';
import { addDays, instantInJapan } from '@shared/japanese/calendar';
import { isSmsTime } from '@shared/wording/notice-text';
import type { Context } from '@server/core/context';
import { wake } from '@server/core/job';
import { publish } from '@server/core/live';
import { findToChange, saveChanges } from '@server/core/records';
import { conflict, invalid } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { withdrawing } from '@server/modules/office/outbox/queue-notices';
import { checkedAudience } from './audience';
import { checkedWording } from './blanks';
import { sendNotices } from './send-notices';
import { saysNothing } from './standard-texts';
import { canSend } from './templates';

const DAYS_AHEAD = 366;

function timeOf(
  ctx: Context,
  { kind, channel, send_on, send_time, at_once, monthly }: Checked<typeof api.scheduleNotice>,
): Date {
  if (monthly && (kind === NoticeKind.oneOff || at_once))
    throw invalid('monthly', '繰り返せるのは、日時を指定した定期の通知だけです');
  if (at_once) {
    if (send_on !== null) throw invalid('send_on', 'いますぐ送るときは、送信日を指定できません');
    return ctx.now;
  }
  if (send_on === null) throw invalid('send_on', '送信日を入力してください');
  if (send_time === null) throw invalid('send_time', '時刻を入力してください');
  if (send_on < ctx.today || send_on > addDays(ctx.today, DAYS_AHEAD))
    throw invalid('send_on', '今日から1年以内の日付にしてください');
  if (channel === NoticeChannel.sms && !isSmsTime(send_time))
    throw invalid('send_time', 'SMSを送れるのは、9時から20時までです');
  const at = instantInJapan(send_on, send_time);
  if (at < ctx.now) throw invalid('send_time', 'これから先の時刻にしてください');
  return at;
}

export const scheduleNotice = implement(api.scheduleNotice, async (ctx, input) => {
  const stored = input.id === null ? null : await findToChange(ctx, 'notices', input.id, input.version);
  const audience = await checkedAudience(ctx, input);
  if (stored && stored.status !== NoticeStatus.scheduled)
    throw conflict('この通知は、すでに送信されたか取り消されています。');
  const wording = await checkedWording(ctx, input);
  if (saysNothing(wording)) throw invalid('body', 'お知らせする内容を書いてください');
  if (!canSend(ctx.app.settings, input.channel))
    throw invalid('channel', 'この方法の送信設定がありません。システム管理者にご相談ください');
  const send_at = timeOf(ctx, input);
  const { kind, channel, month, customer_id } = audience;
  const { subject, body } = wording;

  const twin = await ctx
    .from('notices')
    .select('id')
    .where((row) => row.and({ kind, channel, body, send_at, status: NoticeStatus.scheduled }))
    .where(sql<boolean>`(month, customer_id) is not distinct from (${month}::text, ${customer_id}::integer)`)
    .where('id', '<>', stored?.id ?? 0)
    .executeTakeFirst();
  if (twin) throw conflict('同じ通知が、同じ日時にすでに予約されています。');

  const repeat_day = input.monthly ? Number(input.send_on?.slice(8)) : null;
  const values = { ...audience, ...wording, send_at, repeat_day, scheduled_by: ctx.actor.name };
  if (stored) await saveChanges(ctx, 'notices', stored.id, values);
  const { id } =
    stored ??
    (await ctx.db
      .insertInto('notices')
      .values({ company_id: ctx.companyId, ...values })
      .returning('id')
      .executeTakeFirstOrThrow());
  ctx.audit({
    subject: { table: 'notices', id },
    after: {
      ...{ notice_kind: kind, notice_channel: channel, notice_subject: subject, notice_body: body },
      ...{ month, customer_id, send_at, repeat_day },
    },
  });
  await publish(ctx, 'notices', { roles: HEAD_OFFICE });
  if (send_at <= ctx.now) wake(ctx, sendNotices);
  return { data: { id } };
});

/** Once it is being sent, this stops the messages that have not gone. */
export const cancelNotice = implement(api.cancelNotice, async (ctx, { id }) => {
  const { status } = await findToChange(ctx, 'notices', id, null);
  if (status === NoticeStatus.cancelled) throw conflict('この通知は、すでに取り消されています。');
  const messages = sql`select message_id from notice_deliveries where notice_id = ${id}`;
  const stopped = (await withdrawing(messages, ctx.now).execute(ctx.db)).rows.length;
  if (status === NoticeStatus.dispatched && stopped === 0)
    throw conflict('送信が終わっているため、取り消せません。');

  await saveChanges(ctx, 'notices', id, { status: NoticeStatus.cancelled });
  ctx.audit({ subject: { table: 'notices', id } });
  await publish(ctx, 'notices', { roles: HEAD_OFFICE });
  return { message: stopped === 0 ? '予約を取り消しました' : `未送信の${stopped}件を取り消しました` };
});
