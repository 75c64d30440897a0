import * as api from '@shared/api/collection/bank-transfers';
import { TransferLayout } from '@shared/enums/bank-transfers';
import type { Context } from '@server/core/context';
import { differences } from '@server/core/records';
import { implement } from '@server/core/use-case';

const DEFAULTS = { layout: TransferLayout.a, fee_cap: 880 };

export async function loadTransferSettings(ctx: Context): Promise<api.TransferSettings> {
  return (await ctx.from('transfer_settings').select(['layout', 'fee_cap']).executeTakeFirst()) ?? DEFAULTS;
}

export const getTransferSettings = implement(api.getTransferSettings, async (ctx) => ({
  data: await loadTransferSettings(ctx),
}));

export const saveTransferSettings = implement(api.saveTransferSettings, async (ctx, settings) => {
  ctx.audit(differences(await loadTransferSettings(ctx), settings));
  await ctx.db
    .insertInto('transfer_settings')
    .values({ ...settings, company_id: ctx.companyId })
    .onConflict((existing) => existing.column('company_id').doUpdateSet(settings))
    .execute();
  return { data: settings };
});
