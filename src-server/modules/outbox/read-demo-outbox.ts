import * as api from '@shared/api/outbox';
import { notFound } from '../../core/refusal';
import { implement } from '../../core/use-case';

const NEWEST = 50;

export const getDemoOutbox = implement(api.getDemoOutbox, async ({ app, db }) => {
  if (!app.settings.demo) throw notFound();
  const messages = await db.selectFrom('outbox').selectAll().orderBy('id', 'desc').limit(NEWEST).execute();
  return { data: messages.map((message) => ({ ...message, created_at: message.created_at.toISOString() })) };
});
