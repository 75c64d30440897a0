import { present } from '@shared/kit/collections';
import { NoticeKind } from '@shared/enums/notices';
import { addDays, instantInJapan } from '@shared/japanese/calendar';
import { fillBlanks } from '@shared/wording/notice-text';
import type { Context } from '@server/core/context';
import type { Row } from '@server/db/schema';
import { queueNotices } from '@server/modules/office/outbox/queue-notices';
import { blanksOf, senderOf } from './blanks';
import type { Recipient } from './recipients';

/** Fills the text in for each recipient. Gives the messages' ids, in order. */
export async function queueMessages(
  ctx: Context,
  notice: Row<'notices'>,
  recipients: readonly Recipient[],
  { held = false } = {},
): Promise<number[]> {
  const { kind, channel, month, subject, body } = notice;
  const sender = await senderOf(ctx);
  return queueNotices(
    ctx,
    channel,
    recipients.map((recipient) => {
      const blanks = blanksOf(notice, sender, { ...recipient, month });
      const lastDay = kind === NoticeKind.invoiceIssued ? null : recipient.due_on;
      return {
        held,
        to: present(recipient.address),
        subject: subject && fillBlanks(subject, blanks),
        body: fillBlanks(body, blanks),
        // A notice of a day that is coming must not arrive after it.
        sendUntil: lastDay === null ? undefined : instantInJapan(addDays(lastDay, 1), '00:00'),
      };
    }),
  );
}
