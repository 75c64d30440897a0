import * as api from '@shared/api/office/company';
import { differences, saveChanges } from '@server/core/records';
import { implement } from '@server/core/use-case';
import { profileInUse } from './billing-terms';

export const updateIssuer = implement(api.updateIssuer, async (ctx, input) => {
  const profile = await profileInUse(ctx);
  await saveChanges(ctx, 'company_masters', profile.id, input);
  ctx.audit({ subject: { table: 'company_masters', id: profile.id }, ...differences(profile, input) });

  const { name, postal_code, address, phone, registration_number, bank_account, threshold_day, due_day } =
    await profileInUse(ctx);
  return {
    data: { name, postal_code, address, phone, registration_number, bank_account, threshold_day, due_day },
  };
});
