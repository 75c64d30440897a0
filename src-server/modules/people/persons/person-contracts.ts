import type { PersonContract } from '@shared/api/people/persons';
import { serviceStateOn } from '@shared/enums/contracts';
import type { IsoDate } from '@shared/japanese/calendar';
import type { Context } from '@server/core/context';
import { isAnyOf } from '@server/db/bulk';
import type { ContractId, PersonId } from '@server/db/known';

/** The contracts that these people use or have signed and that the actor sees, the latest first. */
export async function contractsOf(
  ctx: Context,
  personIds: readonly PersonId[],
): Promise<(PersonContract & { id: ContractId })[]> {
  const rows = await ctx
    .from('contracts')
    .innerJoin('people as users', 'users.id', 'contracts.user_id')
    .leftJoin('people as contractors', 'contractors.id', 'contracts.contractor_user_id')
    .innerJoin('customers', 'customers.id', 'contracts.customer_id')
    .select([
      'contracts.id',
      'contract_no',
      'user_id',
      'contractor_user_id',
      'process_status',
      'start_on',
      'end_on',
    ])
    .select([
      'users.name as user_name',
      'contractors.name as contractor_name',
      'customers.name as customer_name',
    ])
    .where((eb) => eb.or([isAnyOf('user_id', personIds), isAnyOf('contractor_user_id', personIds)]))
    .orderBy('start_on', 'desc')
    .orderBy('contracts.id', 'desc')
    .$narrowType<{ start_on: IsoDate }>()
    .execute();
  return rows.map((row) => ({ ...row, service_state: serviceStateOn(ctx.today, row) }));
}
