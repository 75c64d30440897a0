import { present, unique } from '@shared/kit/collections';
import { NoticeChannel, NoticeKind } from '@shared/enums/notices';
import { addDays, instantInJapan } from '@shared/japanese/calendar';
import { formatMonth } from '@shared/japanese/format';
import { letterFrom } from '@shared/wording/mail-text';
import { blanksIn, fillBlanks, type Blanks } from '@shared/wording/notice-text';
import type { Context } from '@server/core/context';
import type { Row } from '@server/db/schema';
import type { PayLink } from '@server/db/tables/links';
import { loadLinks } from '@server/modules/billing/links/pay-links';
import { queueToEach } from '@server/modules/office/outbox/queue-notices';
import { blanksOf, senderOf, type Sender } from './blanks';
import type { Recipient } from './recipients';

type Notice = Row<'notices'>;

function titleOf({ kind, month }: Notice): string {
  if (month === null) return 'お知らせ';
  return `${formatMonth(month)}分の${kind === NoticeKind.paymentDue ? 'お支払期限のご案内' : '請求書を発行しました'}`;
}

/** A family's notice is worded once, as an SMS. As a mail it has the invoice's own link, which an SMS may not carry. */
function asMail(
  notice: Notice,
  sender: Sender,
  blanks: Blanks,
  link: PayLink | null,
): { subject: string; body: string } {
  const wording = notice.body.replace(/^【[{｛]会社名[}｝]】\s*/, '');
  const text = link && !blanksIn(wording).includes('URL') ? `${wording}\n{URL}` : wording;
  return letterFrom(sender, titleOf(notice), [
    fillBlanks(text, { ...blanks, ...(link && { URL: link.url }) }),
  ]);
}

/** Fills the text in for each recipient. Gives the messages' ids, in order. */
export async function queueMessages(
  ctx: Context,
  notice: Notice,
  recipients: readonly Recipient[],
  { held = false } = {},
): Promise<number[]> {
  const { kind, channel, month, subject, body } = notice;
  const sender = await senderOf(ctx);
  const linkTo = await loadLinks(
    ctx,
    unique(recipients.flatMap(({ by_mail, payer_id }) => (by_mail ? (payer_id ?? []) : []))),
  );
  const linkFor = ({ invoice_id: id, payer_id, due_on }: Recipient): PayLink | null =>
    id && payer_id && due_on ? linkTo({ kind: 'invoice', id, payer_id, due_on }) : null;

  return queueToEach(
    ctx,
    recipients.map((recipient) => {
      const blanks = blanksOf(notice, sender, { ...recipient, month });
      const lastDay = kind === NoticeKind.invoiceIssued ? null : recipient.due_on;
      return {
        held,
        channel: recipient.by_mail ? 'mail' : 'sms',
        to: present(recipient.address),
        ...(recipient.by_mail && channel === NoticeChannel.sms
          ? asMail(notice, sender, blanks, linkFor(recipient))
          : { subject: subject && fillBlanks(subject, blanks), body: fillBlanks(body, blanks) }),
        // A notice of a day that is coming must not arrive after it.
        sendUntil: lastDay === null ? undefined : instantInJapan(addDays(lastDay, 1), '00:00'),
      };
    }),
  );
}
