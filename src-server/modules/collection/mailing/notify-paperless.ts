import { sql } from 'kysely';
import { present } from '@shared/kit/collections';
import { MailState } from '@shared/enums/mailing';
import { NoticeKind } from '@shared/enums/notices';
import { familyPath } from '@shared/screens/family-screens';
import type { Month } from '@shared/japanese/calendar';
import { formatMonth } from '@shared/japanese/format';
import type { Context } from '@server/core/context';
import { insertMany, isAnyOf } from '@server/db/bulk';
import type { InvoiceId } from '@server/db/known';
import { contactOf } from '@server/modules/office/company/contact';
import { queueNotices } from '@server/modules/office/outbox/queue-notices';
import { mailState, paperlessMobile } from './mail-state';

const BATCH = 2_000;

interface Waiting {
  id: InvoiceId;
  mobile: string;
  told_by: number | null;
}

/** For a row of `invoices`: the SMS in which a scheduled notice has already told the same number of it. */
const toldBy = sql<number | null>`(
  select max(message_id) from notice_deliveries delivery
    join notices on notices.id = notice_id and notices.kind = ${sql.lit(NoticeKind.invoiceIssued)}
    join outbox on outbox.id = message_id and outbox.status in ('waiting', 'sent')
  where delivery.invoice_id = invoices.id and delivery.address = ${paperlessMobile})`;

/** Sees that each invoice that waits for an SMS has one, and gives how many. */
export async function notifyPaperless(ctx: Context, month: Month): Promise<number> {
  const waiting = ctx
    .from('invoices')
    .select(['id', paperlessMobile.as('mobile'), toldBy.as('told_by')])
    .where('month', '=', month)
    .where(mailState(ctx), '=', MailState.toNotify);
  const { name } = await contactOf(ctx.db, ctx.companyId);
  await sql`declare waiting no scroll cursor for ${waiting}`.execute(ctx.db);

  for (let count = 0; ;) {
    const { rows } = await sql<Waiting>`fetch ${sql.lit(BATCH)} from waiting`.execute(ctx.db);
    if (rows.length === 0) return count;
    const home = present(ctx.app.settings.publicUrl, 'the public URL');
    const untold = rows.filter(({ told_by }) => told_by === null);
    const messageIds = await queueNotices(
      ctx,
      'sms',
      untold.map(({ id, mobile }) => ({
        to: mobile,
        body: `【${name}】${formatMonth(month)}分の請求書を発行しました。マイページでご確認ください。\n${home}${familyPath('users.billdetail', { id })}`,
      })),
    );
    const queued = new Map(untold.map(({ id }, index) => [id, messageIds[index]]));
    // An invoice waits again if the scheduled SMS that stood for it was cancelled.
    await ctx.db
      .deleteFrom('invoice_notices')
      .where(
        isAnyOf(
          'invoice_id',
          rows.map(({ id }) => id),
        ),
      )
      .execute();
    await insertMany(
      ctx.db,
      'invoice_notices',
      rows.map(({ id, told_by }) => ({
        company_id: ctx.companyId,
        invoice_id: id,
        message_id: told_by ?? present(queued.get(id)),
      })),
    );
    count += rows.length;
  }
}
