// The one place where a card is saved, whether a webhook, its holder's return or the job learns of it.
import { sql } from 'kysely';
import type { KeptCard } from '@server/adapters/stripe-cards';
import type { App } from '@server/core/app';
import type { Context } from '@server/core/context';
import { hold } from '@server/core/locks';
import type { Row } from '@server/db/schema';
import { vaultOf } from '../gateway';
import { asCardService } from './card-service';

type Card = Row<'saved_cards'>;

/** Takes in what Stripe says of a visit to its page. It may be called any number of times. */
export async function followSetup(app: App, sessionId: string): Promise<void> {
  const { db } = app.database;
  const visit = await db
    .selectFrom('saved_cards')
    .selectAll()
    .where('session_id', '=', sessionId)
    .where('status', '=', 'pending')
    .executeTakeFirst();
  if (!visit) return;
  const state = await vaultOf(app.settings).askSetup(sessionId);
  if (state === 'open') return;
  if (state !== 'expired') return keepCard(app, visit, state);
  await db
    .updateTable('saved_cards')
    .set({ status: 'ended' })
    .where('id', '=', visit.id)
    .where('status', '=', 'pending')
    .execute();
}

export function keepCard(app: App, { id, company_id, account_id }: Card, kept: KeptCard): Promise<void> {
  return asCardService(app, company_id, { name: 'savedCards.keep', title: 'カードを登録' }, async (ctx) => {
    const { db, now } = ctx;
    await hold(ctx, 'checkouts');
    const cards = await db
      .selectFrom('saved_cards')
      .selectAll()
      .where('account_id', '=', account_id)
      .execute();
    const visit = cards.find((card) => card.id === id);
    if (visit?.status !== 'pending') return;
    const active = cards.find(({ status }) => status === 'active');
    // News can come late: its holder has removed their card since, or saved another.
    const isOvertaken = visit.ended_at !== null || (active !== undefined && active.id > id);
    if (active && !isOvertaken)
      await db
        .updateTable('saved_cards')
        .set({ status: 'ended', ended_at: now })
        .where('id', '=', active.id)
        .execute();
    await db
      .updateTable('saved_cards')
      .set({
        ...kept,
        status: isOvertaken ? 'ended' : 'active',
        first_number:
          active?.first_number ??
          sql<number>`(select coalesce(max(number), 0) + 1 from invoices where company_id = ${company_id})`,
      })
      .where('id', '=', id)
      .execute();
    if (!isOvertaken) await auditCard(ctx, account_id, kept.last4);
  });
}

export async function auditCard(ctx: Context, id: number, last4: string | null): Promise<void> {
  const { person_id } = await ctx.db
    .selectFrom('accounts')
    .select('person_id')
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  ctx.audit({
    subject: { table: 'accounts', id },
    personId: person_id ?? undefined,
    after: { card_last4: last4 },
  });
}
