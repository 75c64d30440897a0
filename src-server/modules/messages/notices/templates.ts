import * as api from '@shared/api/messages/notices';
import { NoticeChannel, NoticeKind } from '@shared/enums/notices';
import { addMonths, dayInMonth, lastDayOf, monthOf } from '@shared/japanese/calendar';
import { blanksIn } from '@shared/wording/notice-text';
import { stale } from '@server/core/refusal';
import type { Settings } from '@server/core/settings';
import { implement } from '@server/core/use-case';
import { canMail } from '@server/modules/office/outbox/queue-mail';
import { canSms } from '@server/modules/office/outbox/queue-sms';
import { blanksOf, checkedWording, lackedBy, senderOf } from './blanks';
import { STANDARD_TEXTS } from './standard-texts';

/** With no SMS provider, a notice to families reaches only those with an address. */
export const canSend = (settings: Settings, channel: NoticeChannel): boolean =>
  canMail(settings) || (channel === NoticeChannel.sms && canSms(settings));

export const getTemplates = implement(api.getTemplates, async (ctx) => {
  const own = await ctx.from('notice_templates').selectAll().execute();
  const sender = await senderOf(ctx);
  const lacked = lackedBy(sender);
  const month = monthOf(ctx.today);

  const data = STANDARD_TEXTS.map(({ kind, channel, subject, body }) => {
    const lines = body.split('\n').filter((line) => !blanksIn(line).some((name) => lacked.includes(name)));
    const standard = { subject, body: lines.join('\n') };
    const due_on = kind === NoticeKind.confirmationNear ? dayInMonth(month, 5) : lastDayOf(month);
    const example = {
      name: '山田 花子',
      invoice_id: null,
      amount: 16_500,
      due_on,
      month: addMonths(month, -1),
    };
    const blanks = Object.entries(blanksOf({ kind, channel }, sender, example)).filter(
      ([name]) => !lacked.includes(name),
    );
    return {
      ...{ kind, channel, ...standard, standard, version: null },
      ...own.find((row) => row.kind === kind && row.channel === channel),
      blanks: Object.fromEntries(blanks),
      sendable: canSend(ctx.app.settings, channel),
    };
  });
  return { data };
});

export const saveTemplate = implement(api.saveTemplate, async (ctx, { version, ...input }) => {
  const wording = await checkedWording(ctx, input);
  await ctx.db
    .insertInto('notice_templates')
    .values({ company_id: ctx.companyId, ...wording })
    .onConflict((row) =>
      row
        .columns(['company_id', 'kind', 'channel'])
        .doUpdateSet({ ...wording, version: (version ?? 0) + 1 })
        .where('notice_templates.version', '=', version ?? 0),
    )
    .returning('version')
    .executeTakeFirstOrThrow(stale);
  const { kind, channel, subject, body } = wording;
  ctx.audit({
    after: { notice_kind: kind, notice_channel: channel, notice_subject: subject, notice_body: body },
  });
  return { message: 'ひな形を保存しました' };
});
