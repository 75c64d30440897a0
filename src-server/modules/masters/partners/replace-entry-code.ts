import { sql } from 'kysely';
import * as api from '@shared/api/masters/price-lists';
import { formatEntryCode } from '@shared/rules/entry-code';
import { find } from '@server/core/records';
import { conflict } from '@server/core/refusal';
import { implement } from '@server/core/use-case';

/** It names the code to replace, so that two people who both ask do not spoil each other's new poster. */
export const replaceEntryCode = implement(api.replaceEntryCode, async (ctx, { id }) => {
  const { company_id, customer_id, code: old } = await find(ctx, 'entry_codes', id);
  await ctx.db
    .updateTable('entry_codes')
    .set({ retired_at: ctx.now })
    .where('id', '=', id)
    .where('retired_at', 'is', null)
    .returning('id')
    .executeTakeFirstOrThrow(() => conflict('この申込コードは、すでに再発行されています。'));
  const made = await ctx.db
    .insertInto('entry_codes')
    .values({ company_id, customer_id, code: sql`new_entry_code()` })
    .returning(['id', 'code'])
    .executeTakeFirstOrThrow();
  ctx.audit({
    subject: { table: 'customers', id: customer_id },
    before: { entry_code: formatEntryCode(old) },
    after: { entry_code: formatEntryCode(made.code) },
  });
  return { data: { id: made.id } };
});
