import { byText, present } from '@shared/kit/collections';
import { ReminderChannel } from '@shared/enums/arrears';
import { addDays, instantInJapan } from '@shared/japanese/calendar';
import { SMS_HOURS } from '@shared/wording/notice-text';
import type { Context } from '@server/core/context';
import { insertMany, reserveIds } from '@server/db/bulk';
import { honorificOf } from '@server/modules/billing/invoices/documents/invoice-document';
import { loadLinks } from '@server/modules/billing/links/pay-links';
import { loadStoreSettings } from '@server/modules/billing/slips/slip';
import { takesCards } from '@server/modules/office/company/served-site';
import { queueNotices } from '@server/modules/office/outbox/queue-notices';
import { letterOf } from './letter-of';
import type { Planned } from './plan-reminders';
import { dropFromQueue } from './schedule/queue';
import { about } from './standings';
import { mailBody } from './wording';

/** Makes the reminders of payers whom the caller holds, and queues their messages. Gives their ids. */
export async function recordReminders(
  ctx: Context,
  ready: readonly Planned[],
  file_id: number | null = null,
): Promise<number[]> {
  if (ready.length === 0) return [];
  const payerIds = ready.map(({ payer }) => payer.id);
  const ids = await reserveIds(ctx.db, 'reminders', ready.length);
  const store = await loadStoreSettings(ctx);
  const linkTo = await loadLinks(ctx, payerIds);
  const cards = await takesCards(ctx, ctx.companyId);

  // Letters are printed in the order of their ids, and the post office wants them by postal code.
  const made = ready
    .toSorted(byText(({ addressee }) => addressee.recipient_postal_code ?? ''))
    .map((planned, index) => {
      const id = present(ids[index]);
      const link =
        honorificOf(planned.addressee) === '様'
          ? linkTo({ kind: 'reminder', id, payer_id: planned.payer.id, due_on: planned.pay_by })
          : null;
      return { ...planned, id, link, letter: letterOf(planned, store, cards ? link : null, ctx.today) };
    });

  // A message states today's amount, so what has not gone by tonight is given up.
  const messageIds = new Map<number, number | undefined>();
  for (const channel of [ReminderChannel.sms, ReminderChannel.mail]) {
    const messages = made.filter((each) => each.channel === channel);
    if (messages.length === 0) continue;
    const notices = messages.map(({ payer, text, letter, link }) =>
      channel === ReminderChannel.sms
        ? { to: present(payer.mobile), body: text, sendUntil: instantInJapan(ctx.today, SMS_HOURS.to) }
        : {
            to: present(payer.mail_address),
            subject: `【${letter.issuer.name}】${letter.title}`,
            body: mailBody(letter, link, cards),
            sendUntil: instantInJapan(addDays(ctx.today, 1), SMS_HOURS.from),
          },
    );
    const queued = await queueNotices(ctx, channel, notices);
    for (const [index, { id }] of messages.entries()) messageIds.set(id, queued[index]);
  }

  for (const { payer, stage, channel, amount } of made)
    ctx.audit({ ...about(payer), after: { reminder_stage: stage.name, reminder_channel: channel, amount } });
  await insertMany(
    ctx.db,
    'reminders',
    made.map(({ id, payer, stage, channel, amount, pay_by, debts, addressee, text, letter }) => ({
      ...{ id, channel, amount, pay_by, text, file_id },
      company_id: ctx.companyId,
      payer_id: payer.id,
      run_id: present(ids[0]),
      stage: stage.number,
      stage_name: stage.name,
      sent_on: ctx.today,
      sent_by: ctx.actor.name,
      debt_keys: debts.map(({ key }) => key),
      recipient_name: addressee.recipient_name,
      letter: channel === ReminderChannel.letter ? letter : null,
      outbox_id: messageIds.get(id) ?? null,
    })),
  );
  await dropFromQueue(ctx, payerIds);
  return ids;
}
