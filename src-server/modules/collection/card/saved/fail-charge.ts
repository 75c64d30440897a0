import { ChargeStatus, ChargeReason } from '@shared/enums/card';
import type { App } from '@server/core/app';
import type { Context } from '@server/core/context';
import { isAnyOf } from '@server/db/bulk';
import type { Row } from '@server/db/schema';
import { asCardService } from './card-service';
import { failure, tellHolders } from './tell-holders';

/** A card is never tried twice for one invoice. Its holder is asked, once, to pay by hand. */
export async function failCharges(ctx: Context, ids: readonly number[], reason: ChargeReason): Promise<void> {
  const failed = await ctx.db
    .updateTable('card_charges')
    .set({ status: ChargeStatus.failed, reason, ended_on: ctx.today })
    .where(isAnyOf('id', ids))
    .where('status', '=', ChargeStatus.announced)
    .returning(['id', 'invoice_id'])
    .execute();
  if (failed.length === 0) return;
  for (const { invoice_id: id } of failed)
    ctx.audit({ subject: { table: 'invoices', id }, reason: ChargeReason.labelOf(reason) });
  await tellHolders(
    ctx,
    failed.map(({ id }) => id),
    failure,
  );
}

export function failAttempt(
  app: App,
  { id, company_id }: Row<'checkouts'>,
  reason: ChargeReason,
): Promise<void> {
  const task = { name: 'cardCharges.fail', title: 'カードの決済不能を登録' };
  return asCardService(app, company_id, task, async (ctx) => {
    const { db } = ctx;
    await db
      .updateTable('checkouts')
      .set({ status: 'expired' })
      .where('id', '=', id)
      .where('status', '=', 'open')
      .execute();
    const charges = await db.selectFrom('card_charges').select('id').where('checkout_id', '=', id).execute();
    await failCharges(
      ctx,
      charges.map((charge) => charge.id),
      reason,
    );
  });
}
