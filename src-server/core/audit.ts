import type { Endpoint } from '@shared/api/kit/endpoint';
import { insertMany } from '../db/bulk';
import type { AuditNote, PublicContext } from './context';

export async function writeAuditLog(
  ctx: PublicContext,
  action: Pick<Endpoint, 'name' | 'title'>,
  notes: AuditNote[],
): Promise<void> {
  const rows = notes.flatMap(
    ({ by = ctx.actor ?? undefined, subject, personId, before, after, reason }: AuditNote) =>
      by
        ? {
            company_id: by.companyId,
            at: ctx.now,
            account_id: by.accountId,
            actor_name: by.name,
            action: action.name,
            title: action.title,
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
