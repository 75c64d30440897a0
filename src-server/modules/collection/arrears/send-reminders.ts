// A clerk's own reminders.
import * as api from '@shared/api/collection/arrears';
import { chunks, present, unique } from '@shared/kit/collections';
import { LeftOut, ReminderChannel } from '@shared/enums/arrears';
import { formatAddress } from '@shared/japanese/format';
import { formatPhone } from '@shared/japanese/phone';
import type { Context } from '@server/core/context';
import { equalTo } from '@server/core/list';
import { conflict, notFound } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { isAmong } from '@server/db/bulk';
import { isDaytime } from '@server/modules/office/outbox/deliveries';
import { holdPayers } from '@server/core/locks';
import { payersInArrears } from './arrears-queries';
import { amountsOf, planReminders, type Planned } from './plan-reminders';
import { recordReminders } from './record-reminders';
import { loadSchedule } from './schedule/settings';
import { loadStandings } from './standings';
import { loadUnmatchedMoney, type UnmatchedMoney } from './unmatched-money';

function whyClosed({ now }: Context, channel: ReminderChannel): string | null {
  return channel === ReminderChannel.sms && !isDaytime(now)
    ? '督促のSMSを送れるのは、9時から20時までです。'
    : null;
}

function asShown(planned: Planned, money: UnmatchedMoney): api.ReminderPreview['ready'][number] {
  const { payer, stage, channel, addressee } = planned;
  const destinations = {
    letter: formatAddress(addressee.recipient_postal_code, addressee.recipient_address),
    sms: payer.mobile && formatPhone(payer.mobile),
    mail: payer.mail_address,
  };
  return {
    ...planned,
    stage: stage.number,
    stage_name: stage.name,
    recipient_name: addressee.recipient_name,
    destination: present(destinations[channel]),
    caution: money.of(payer.id, amountsOf(planned)),
  };
}

export const previewReminders = implement(
  api.previewReminders,
  async (ctx, { channel, payer_id, ...search }) => {
    const matches = await payersInArrears(ctx, search)
      .where(equalTo({ 'payers.id': payer_id }))
      .orderBy('open_items.payer_id')
      .execute();
    const order = { schedule: await loadSchedule(ctx), channel };
    const money = await loadUnmatchedMoney(ctx);
    const data: api.ReminderPreview = {
      closed: whyClosed(ctx, channel),
      unmatched_count: money.count,
      ready_count: 0,
      ready: [],
      left_out_count: 0,
      left_out: [],
    };
    // In batches, since every match is counted but only the first are shown.
    for (const batch of chunks(
      matches.map(({ id }) => id),
      api.MAX_REMINDERS,
    )) {
      const { ready, left_out } = await planReminders(ctx, await loadStandings(ctx, batch), order);
      data.ready_count += ready.length;
      data.left_out_count += left_out.length;
      data.ready = [...data.ready, ...ready.map((planned) => asShown(planned, money))].slice(
        0,
        api.MAX_REMINDERS,
      );
      data.left_out = [...data.left_out, ...left_out].slice(0, api.MAX_REMINDERS);
    }
    return { data };
  },
  { transaction: 'snapshot' },
);

export const sendReminders = implement(api.sendReminders, async (ctx, { channel, payer_ids }) => {
  const ids = unique(payer_ids);
  const found = await ctx.from('payers').select('id').where(isAmong('id', ids)).execute();
  await holdPayers(
    ctx,
    found.map(({ id }) => id),
  );
  const payers = await loadStandings(ctx, ids);
  if (payers.length < ids.length) throw notFound();
  const closed = whyClosed(ctx, channel);
  if (closed !== null) throw conflict(closed);

  const { ready, left_out } = await planReminders(ctx, payers, {
    schedule: await loadSchedule(ctx),
    channel,
  });
  if (ready.length === 0) {
    const reasons = unique(left_out.map(({ reason }) => LeftOut.labelOf(reason)));
    throw conflict(`督促できる相手がいません（${reasons.join('、')}）。`);
  }

  const [id] = await recordReminders(ctx, ready);
  return { data: { id: present(id), sent: ready.length, left_out: left_out.length } };
});
