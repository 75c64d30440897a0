import { sql, type Expression, type SqlBool } from 'kysely';
import { present, unique } from '@shared/kit/collections';
import { MailState } from '@shared/enums/mailing';
import { NoticeKind } from '@shared/enums/notices';
import type { Month } from '@shared/japanese/calendar';
import type { Context } from '@server/core/context';
import { insertMany, isAnyOf } from '@server/db/bulk';
import type { PayerId } from '@server/db/known';
import { loadLinks } from '@server/modules/billing/links/pay-links';
import { contactOf } from '@server/modules/office/company/contact';
import { siteUrl } from '@server/modules/office/company/served-site';
import { queueToEach } from '@server/modules/office/outbox/queue-notices';
import { mailState } from './mail-state';
import { hasBirthday, hasLogin, paperlessAddress, paperlessMobile } from './paperless';
import { mailAbout, smsAbout, type Issued } from './paperless-texts';

const BATCH = 2_000;

type Waiting = Issued & {
  payer_id: PayerId;
  due_on: string;
  address: string | null;
  mobile: string | null;
  told_by: number | null;
};

/** For a row of `invoices`: whatever else announces it, each as a query for the ids of its messages. */
const ANNOUNCEMENTS = [
  sql`select message_id from notice_deliveries delivery
    join notices on notices.id = notice_id and notices.kind = ${sql.lit(NoticeKind.invoiceIssued)}
    where delivery.invoice_id = invoices.id`,
  sql`select message_id from card_charges where invoice_id = invoices.id`,
];

/** For a row of `invoices`: the message that has already told of it where this one would go. The number may be another reader's than the address. */
const toldBy = sql<number | null>`(
  select max(outbox.id) from outbox
  where outbox.id = any(array(${sql.join(ANNOUNCEMENTS, sql` union all `)}))
    and outbox.status in ('waiting', 'sent') and recipient = coalesce(${paperlessAddress}, ${paperlessMobile}))`;

interface Options {
  /** For a row of `invoices`. */
  only?: Expression<SqlBool>;
  /** They fell due before a restore. */
  held?: boolean;
}

/** Sees that each invoice that waits for a mail or an SMS has one, and gives how many. The caller holds `mailing`. */
export async function notifyPaperless(
  ctx: Context,
  month: Month,
  { only = sql`true`, held = false }: Options = {},
): Promise<number> {
  const waiting = ctx
    .from('invoices')
    .select(['id', 'number', 'month', 'payer_id', 'due_on', toldBy.as('told_by')])
    .select([paperlessAddress.as('address'), paperlessMobile.as('mobile')])
    .select([hasLogin.as('has_login'), hasBirthday.as('has_birthday')])
    .where('month', '=', month)
    .where('payer_id', 'in', ctx.from('payers').select('id').where('paperless', '=', true))
    .where(only)
    .where(mailState(ctx), '=', MailState.toNotify);
  await sql`declare waiting no scroll cursor for ${waiting}`.execute(ctx.db);

  for (let count = 0; ;) {
    const { rows } = await sql<Waiting>`fetch ${sql.lit(BATCH)} from waiting`.execute(ctx.db);
    if (rows.length === 0) return count;
    const untold = rows.filter(({ told_by }) => told_by === null);
    const messageIds = await tell(ctx, untold, held);
    const queued = new Map(untold.map(({ id }, index) => [id, messageIds[index]]));
    // An invoice waits again if the message that stood for it was cancelled.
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

async function tell(ctx: Context, invoices: readonly Waiting[], held: boolean): Promise<number[]> {
  const sender = {
    ...(await contactOf(ctx.db, ctx.companyId)),
    url: present(await siteUrl(ctx), 'the public URL'),
  };
  const linkTo = await loadLinks(
    ctx,
    unique(invoices.flatMap(({ address, payer_id }) => (address ? payer_id : []))),
  );
  return queueToEach(
    ctx,
    invoices.map((invoice) =>
      invoice.address === null
        ? { held, channel: 'sms', to: present(invoice.mobile), body: smsAbout(invoice, sender) }
        : {
            ...{ held, channel: 'mail', to: invoice.address },
            ...mailAbout(invoice, sender, linkTo({ ...invoice, kind: 'invoice' })),
          },
    ),
  );
}
