// What was said and agreed, oldest first.
import { Delivery, PlanState, PromiseState, ReminderChannel } from '@shared/enums/arrears';
import { formatAddress, formatDate, formatInvoiceNumber, formatYen } from '@shared/japanese/format';
import { formatPhone } from '@shared/japanese/phone';
import { byText } from '@shared/kit/collections';
import type { Context } from '@server/core/context';
import type { ReminderLetter } from '../draw-reminder';
import { loadPlans } from '../instalments/load-plans';
import { holdsOf, promisesOf, remindersSent } from '../record-queries';
import type { FullStanding } from '../standings';
import type { Chapter } from './draw-dossier';

const COLUMNS = [
  { label: '日付', width: 22 },
  { label: '内容', width: 96 },
  { label: '担当者', width: 28 },
  { label: '状況', width: 28 },
];

export async function dealings(ctx: Context, { id }: FullStanding): Promise<Chapter[]> {
  const reminders = await remindersSent(ctx).select(['text', 'letter']).where('payer_id', '=', id).execute();
  const sent = reminders.reverse().map((reminder) => {
    const { channel, sent_to, recipient_name } = reminder;
    const letter = reminder.letter as ReminderLetter | null;
    const to = letter
      ? formatAddress(letter.to.postal_code, letter.to.address)
      : sent_to && (channel === ReminderChannel.sms ? formatPhone(sent_to) : sent_to);
    return {
      cells: [
        formatDate(reminder.sent_on),
        `${reminder.stage_name}（${ReminderChannel.labelOf(channel)}）　${formatYen(reminder.amount)}　期限 ${formatDate(reminder.pay_by)}`,
        reminder.sent_by,
        Delivery.labelOf(reminder.delivery),
      ],
      notes: [`宛先：${recipient_name}　${to ?? ''}`, letter ? `「${letter.title}」` : '', reminder.text],
    };
  });

  const promises = (await promisesOf(ctx, [id]).execute()).reverse().map((promise) => ({
    cells: [
      formatDate(promise.made_on),
      `入金約束　${formatDate(promise.promised_on)}までに${formatYen(promise.amount)}`,
      promise.made_by,
      PromiseState.labelOf(promise.state),
    ],
    notes: [promise.note ?? ''],
  }));
  const plans = (await loadPlans(ctx, [id])).reverse().map((plan) => ({
    cells: [
      formatDate(plan.made_on),
      `分割払い　${plan.agreed_with}と合意`,
      plan.made_by,
      PlanState.labelOf(plan.state),
    ],
    notes: [
      ...plan.instalments.map(
        ({ due_on, amount, remaining }, index) =>
          `第${index + 1}回　${formatDate(due_on)}　${formatYen(amount)}${plan.withdrawn_on === null ? `（残り ${formatYen(remaining)}）` : ''}`,
      ),
      plan.withdrawn_on === null ? '' : `${formatDate(plan.withdrawn_on)}に取消`,
      plan.note ?? '',
    ],
  }));
  const holds = (await holdsOf(ctx, [id]).execute()).reverse().map((hold) => ({
    cells: [
      formatDate(hold.held_on),
      `督促の保留　${hold.reason}${hold.until_on === null ? '' : `（${formatDate(hold.until_on)}まで）`}`,
      hold.held_by,
      hold.active ? '保留中' : hold.released_on === null ? '終了' : `${formatDate(hold.released_on)} 解除`,
    ],
  }));

  const agreed = [...promises, ...plans, ...holds].sort(byText(({ cells }) => cells[0] ?? ''));
  return [
    { title: '督促', columns: COLUMNS, rows: sent },
    { title: '入金約束・分割払い・保留', columns: COLUMNS, rows: agreed },
    await returnedMail(ctx, id),
  ];
}

async function returnedMail(ctx: Context, payerId: FullStanding['id']): Promise<Chapter> {
  const returned = await ctx
    .from('returned_mail')
    .innerJoin('invoices', 'invoices.id', 'invoice_id')
    .selectAll('returned_mail')
    .select('number')
    .where('payer_id', '=', payerId)
    .orderBy('returned_on')
    .execute();
  return {
    title: '返送された郵便',
    columns: [
      { label: '返送日', width: 22 },
      { label: '請求書番号', width: 24 },
      { label: '宛先', width: 128 },
    ],
    rows: returned.map((mail) => ({
      cells: [
        formatDate(mail.returned_on),
        formatInvoiceNumber(mail.number),
        `${mail.recipient_name}　${formatAddress(mail.recipient_postal_code, mail.recipient_address) ?? ''}`,
      ],
      notes: [mail.note ?? ''],
    })),
  };
}
