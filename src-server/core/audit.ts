import { isWrite, mediaTypeOf, type Endpoint } from '@shared/api/kit/endpoint';
import { insertMany } from '../db/bulk';
import type { AuditNote, PublicContext } from './context';

/** Every write and every download is logged, whether or not the use case says more about it. */
export async function writeAuditLog(
  ctx: PublicContext,
  endpoint: Endpoint,
  notes: AuditNote[],
): Promise<void> {
  const always = isWrite(endpoint) || mediaTypeOf(endpoint) !== null;
  const entries = notes.length === 0 && always ? [{}] : notes;
  const rows = entries.flatMap(
    ({ by = ctx.actor ?? undefined, subject, personId, before, after, reason }: AuditNote) =>
      by
        ? {
            company_id: by.companyId,
            at: ctx.now,
            account_id: by.accountId,
            actor_name: by.name,
            action: endpoint.name,
            title: endpoint.title,
            subject_table: subject?.table,
            subject_id: subject?.id,
            person_id: personId,
            before,
            after,
            reason,
          }
        : [],
  );
  await insertMany(ctx.db, 'audit_log', rows);
}
