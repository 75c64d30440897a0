// A command may be run without the server's settings. The papers that it draws must still say what the server's would.
import { sql, type RawBuilder, type SqlBool } from 'kysely';
import type { App } from '@server/core/app';
import type { PublicContext } from '@server/core/context';
import type { Row } from '@server/db/schema';
import { canMail } from '../outbox/queue-mail';
import { canSms } from '../outbox/queue-sms';

type Reader = Pick<PublicContext, 'app' | 'db'>;
type Site = Omit<Row<'served_site'>, 'singleton'>;

async function cardCompanyId({ app, db }: Reader): Promise<number | null> {
  const { stripe } = app.settings;
  if (!stripe) return null;
  const first = db.selectFrom('companies').select('id').orderBy('id').limit(1);
  return stripe.companyId ?? (await first.executeTakeFirst())?.id ?? null;
}

export async function noteServedSite(app: App, url: string): Promise<void> {
  const { db } = app.database;
  const site = {
    url,
    card_company_id: await cardCompanyId({ app, db }),
    sends_sms: canSms(app.settings),
    sends_mail: canMail(app.settings),
  };
  await db
    .insertInto('served_site')
    .values(site)
    .onConflict((noted) => noted.column('singleton').doUpdateSet(site))
    .execute();
}

const noted = ({ db }: Reader): Promise<Site | undefined> =>
  db.selectFrom('served_site').selectAll().executeTakeFirst();

/** The address that people use. Null if this process has none and no server has ever run. */
export async function siteUrl(ctx: Reader): Promise<string | null> {
  return ctx.app.settings.publicUrl ?? (await noted(ctx))?.url ?? null;
}

/** Whether an SMS with a link, queued now, will be sent: by this process, or by the server. */
export function sendsSms({ app: { settings } }: Reader): RawBuilder<SqlBool> {
  return canSms(settings) && settings.publicUrl !== null
    ? sql`true`
    : sql`exists (select from served_site where sends_sms)`;
}

/** Whether card payment may be offered to a company's families. The demo simulates it. */
export async function takesCards(ctx: Reader, companyId: number): Promise<boolean> {
  const { demo, stripe } = ctx.app.settings;
  return demo || companyId === (stripe ? await cardCompanyId(ctx) : (await noted(ctx))?.card_company_id);
}
