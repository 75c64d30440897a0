import { MandateStatus } from '@shared/enums/contracts';
import { DebitFailure, NewCode, YuchoForm } from '@shared/enums/debits';
import { dateInJapan } from '@shared/japanese/calendar';
import type { Context } from '@server/core/context';
import { find } from '@server/core/records';
import type { Row } from '@server/db/schema';
import { advanceMandate, rejectionOf } from './mandate-steps';
import { accountInFile, accountKey } from './yucho';

/** The results that say the bank will never pay on this mandate, in words for its family. */
export const NO_MANDATE: Record<string, string> = {
  [DebitFailure.noAccount]: '金融機関に、該当する口座がありませんでした',
  [DebitFailure.noMandate]: '金融機関に、口座振替の登録がありませんでした',
};

/**
 * Takes a mandate back to 依頼中 if a result says that the bank has none, and tells whether it did. One that has been
 * given another account, or approved again, since the request is not the one that failed.
 */
export async function rejectIfRefused(
  ctx: Context,
  item: Row<'debit_items'>,
  resultCode: string,
  askedAt: Date,
): Promise<boolean> {
  const rejection = NO_MANDATE[resultCode];
  if (rejection === undefined) return false;
  const mandates = await ctx
    .from('mandates')
    .selectAll()
    .where((eb) => eb('customer_no', '=', item.customer_no).or('payer_id', '=', item.debtor_id))
    .where('status', '=', MandateStatus.active)
    .execute();
  const refused = mandates.find(
    (mandate) =>
      (mandate.approved_on === null || mandate.approved_on <= dateInJapan(askedAt)) &&
      YuchoForm.options.some(({ value }) => {
        const account = accountInFile(mandate, value);
        return account !== null && accountKey(account) === accountKey(item);
      }),
  );
  if (!refused) return false;
  await advanceMandate(
    ctx,
    await find(ctx, 'payers', refused.payer_id),
    { status: MandateStatus.requested, first_code: NewCode.first, ...rejectionOf(rejection, ctx.today) },
    rejection,
  );
  return true;
}
