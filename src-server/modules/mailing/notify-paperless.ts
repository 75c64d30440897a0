import { sql } from 'kysely';
import { present } from '@shared/collections';
import { MailState } from '@shared/enums/mailing';
import { familyPath } from '@shared/family-screens';
import type { Month } from '@shared/japanese/calendar';
import { formatMonth } from '@shared/japanese/format';
import type { Context } from '../../core/context';
import { insertMany } from '../../db/bulk';
import { queueSmsNotices } from '../outbox/queue-notices';
import { mailState, paperlessMobile } from './mail-state';

const BATCH = 2_000;

/** Queues one SMS for each invoice that waits for one, and gives how many. */
export async function notifyPaperless(ctx: Context, month: Month): Promise<number> {
  const waiting = ctx
    .from('invoices')
    .select(['id', paperlessMobile.as('mobile')])
    .where('month', '=', month)
    .where(mailState(ctx), '=', MailState.toNotify);
  await sql`declare waiting no scroll cursor for ${waiting}`.execute(ctx.db);

  for (let count = 0; ;) {
    const { rows } = await sql<{ id: number; mobile: string }>`fetch ${sql.lit(BATCH)} from waiting`.execute(
      ctx.db,
    );
    if (rows.length === 0) return count;
    const home = present(ctx.app.settings.publicUrl, 'the public URL');
    const messageIds = await queueSmsNotices(
      ctx,
      rows.map(({ id, mobile }) => ({
        to: mobile,
        body: `${formatMonth(month)}分の請求書を発行しました。マイページでご確認ください。\n${home}${familyPath('users.billdetail', { id })}`,
      })),
    );
    await insertMany(
      ctx.db,
      'invoice_notices',
      rows.map(({ id }, index) => ({
        company_id: ctx.companyId,
        invoice_id: id,
        message_id: present(messageIds[index]),
      })),
    );
    count += rows.length;
  }
}
