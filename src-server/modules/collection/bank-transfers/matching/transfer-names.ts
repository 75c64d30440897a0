import { sql } from 'kysely';
import * as api from '@shared/api/collection/bank-transfers';
import { present } from '@shared/kit/collections';
import type { Context } from '@server/core/context';
import { implementList } from '@server/core/list';
import { find } from '@server/core/records';
import { implement } from '@server/core/use-case';
import { isAnyOf } from '@server/db/bulk';
import type { PayerId } from '@server/db/known';
import { stands } from '@server/modules/billing/ledger/bank-line-state';
import { loadPayers } from './load-payers';
import { readingOf } from '../payer-name';

export async function rememberName(
  ctx: Context,
  payer_name: string,
  payments: readonly { payer_id: PayerId; payment_id: number }[],
): Promise<void> {
  const reading = readingOf(payer_name);
  if (reading === '') return;
  for (const { payer_id, payment_id } of payments) {
    await ctx.db
      .insertInto('transfer_names')
      .values({ company_id: ctx.companyId, reading, payer_name, payer_id, payment_id })
      .onConflict((known) =>
        known.columns(['company_id', 'reading', 'payer_id']).doUpdateSet({ payer_name, payment_id }),
      )
      .execute();
  }
}

export const listTransferNames = implementList(api.transferNames, {
  matches(ctx, { q }) {
    const query = ctx.from('transfer_names').select('id').where(stands('transfer_names.payment_id'));
    return q === null ? query : query.where(sql<boolean>`strpos(reading, ${readingOf(q)}) > 0`);
  },
  sorts: { reading: 'reading' },
  async rows(ctx, ids) {
    const names = await ctx
      .from('transfer_names')
      .select(['id', 'payer_name', 'payer_id'])
      .where(isAnyOf('id', ids))
      .execute();
    const payers = await loadPayers(
      ctx,
      names.map(({ payer_id }) => payer_id),
    );
    return names.map((name) => ({ ...present(payers.get(name.payer_id)), ...name }));
  },
  csv: { 振込名義: (row) => row.payer_name, 請求先: (row) => row.payer_label },
});

export const forgetTransferName = implement(api.forgetTransferName, async (ctx, { id }) => {
  const { payer_id, payer_name } = await find(ctx, 'transfer_names', id);
  await ctx.db.deleteFrom('transfer_names').where('id', '=', id).execute();
  ctx.audit({ subject: { table: 'payers', id: payer_id }, before: { transfer_name: payer_name } });
  return { data: { id } };
});
