import type { Input } from '@shared/api/kit/endpoint';
import { NoticeChannel, NoticeKind } from '@shared/enums/notices';
import { addDays, addMonths, dayInMonth, instantInJapan, monthOf } from '@shared/japanese/calendar';
import { dispatchNotice } from '../../modules/messages/notices/dispatch-notice';
import { cancelNotice, scheduleNotice } from '../../modules/messages/notices/schedule-notice';
import { pretendSent } from '../../modules/messages/notices/send-notices';
import { getTemplates } from '../../modules/messages/notices/templates';
import type { Script } from '../stage';

type Given = Partial<Input<typeof scheduleNotice.endpoint>>;

/** A notice that went out last month with one failure that can be resent, a cancelled one, and the monthly ones that are waiting. */
export const notices: Script = (stage) => {
  const { db, companyId, today } = stage;
  const nextMonth = addMonths(monthOf(today), 1);

  async function schedule(kind: NoticeKind, channel: NoticeChannel, more: Given): Promise<number> {
    const { data } = await stage.call(getTemplates, {});
    const { subject, body = '' } = data.find((each) => each.kind === kind && each.channel === channel) ?? {};
    return (await stage.call(scheduleNotice, { kind, channel, subject, body, ...more }, stage.clerk)).data.id;
  }

  async function sent(): Promise<void> {
    const { customer_id } = await stage.contractOf(stage.stayOf('mother'));
    const id = await schedule(NoticeKind.invoiceIssued, NoticeChannel.sms, {
      customer_id,
      at_once: true,
      month: monthOf(stage.on(-2, 1)),
    });
    await stage.call(dispatchNotice, { id, version: 1 });
    await pretendSent(db, instantInJapan(stage.date, '10:01'));
    const last = db
      .selectFrom('notice_deliveries')
      .select((eb) => eb.fn.max('message_id').as('id'))
      .where('company_id', '=', companyId);
    await db
      .updateTable('outbox')
      .set({ status: 'failed', last_error: "21614 'To' number is not a valid mobile number" })
      .where('id', '=', last)
      .execute();
  }

  async function waiting(): Promise<void> {
    const monthly = (day: number): Given => ({
      month: monthOf(today),
      send_on: dayInMonth(nextMonth, day),
      send_time: '10:00',
      monthly: true,
    });
    await schedule(NoticeKind.confirmationNear, NoticeChannel.mail, monthly(2));
    await schedule(NoticeKind.invoiceIssued, NoticeChannel.mail, monthly(8));
    await schedule(NoticeKind.paymentDue, NoticeChannel.sms, monthly(24));
    const body = '【{会社名}】システム点検のため、今夜22時から24時までマイページをご利用いただけません。';
    const id = await schedule(NoticeKind.oneOff, NoticeChannel.sms, {
      body,
      send_on: addDays(today, 3),
      send_time: '12:00',
    });
    await stage.call(cancelNotice, { id }, stage.clerk);
  }

  return [
    { on: stage.on(-1, 14), play: sent },
    { on: today, play: waiting },
  ];
};
