import * as api from '@shared/api/billing/ledger';
import { equalTo } from '@server/core/list';
import { notFound } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { loadLedgerEntries } from './ledger-entries';
import { accounts } from './payer-queries';

export const getLedger = implement(
  api.getLedger,
  async (ctx, { id }) => {
    const account = await accounts(ctx)
      .where(equalTo({ 'payers.id': id }))
      .executeTakeFirstOrThrow(notFound);
    ctx.audit({ subject: { table: 'payers', id }, personId: account.user_id ?? undefined });
    return { data: { account, entries: await loadLedgerEntries(ctx, account.id) } };
  },
  { transaction: 'snapshot' },
);
