import * as api from '@shared/api/office/outbox';
import { notFound } from '@server/core/refusal';
import { implement } from '@server/core/use-case';

const NEWEST = 50;

export const getDemoOutbox = implement(api.getDemoOutbox, async ({ app, db }) => {
  if (!app.settings.demo) throw notFound();
  const messages = await db.selectFrom('outbox').selectAll().orderBy('id', 'desc').limit(NEWEST).execute();
  return { data: messages.map((message) => ({ ...message, created_at: message.created_at.toISOString() })) };
});
