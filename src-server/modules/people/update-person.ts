import * as api from '@shared/api/people';
import { AccountStatus } from '@shared/enums/accounts';
import type { Context } from '../../core/context';
import { differences, findToChange, saveChanges } from '../../core/records';
import { forbidden } from '../../core/refusal';
import { implement } from '../../core/use-case';
import { closeFamilyAccount } from '../access/close-family-account';
import { announceStays } from '../company/announce-stays';
import { checkPerson, mayEditPerson } from './person';
import { personKeys } from './person-keys';

export const updatePerson = implement(api.updatePerson, async (ctx, { id, version, ...fields }) => {
  const person = await findToChange(ctx, 'people', id, version);
  if (!(await mayEditPerson(ctx, id)))
    throw forbidden('この方はマイページをお使いのため、変更はご本人か本社が行います。');
  checkPerson(ctx, fields);

  await saveChanges(ctx, 'people', id, { ...fields, ...personKeys(fields) });
  ctx.audit({ subject: { table: 'people', id }, personId: id, ...differences(person, fields) });
  await announceStays(ctx, 'user_id', id);
  if (fields.mobile !== person.mobile) await releaseOldNumber(ctx, id, fields.mobile);
  return { data: { id } };
});

/**
 * The old number may pass to a stranger, and the new one may be mistyped. So the account does not follow:
 * it closes, and the family claims it again with the new number and the users' birthdays.
 */
async function releaseOldNumber(ctx: Context, personId: number, mobile: string | null): Promise<void> {
  const account = await ctx
    .from('accounts')
    .select(['id', 'login'])
    .where('person_id', '=', personId)
    .executeTakeFirst();
  if (!account || account.login === mobile) return;
  await closeFamilyAccount(ctx, account.id);
  ctx.audit({
    subject: { table: 'accounts', id: account.id },
    personId,
    after: { status: AccountStatus.disabled },
  });
}
