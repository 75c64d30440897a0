import * as api from '@shared/api/stays/distributions';
import { ProcessStatus } from '@shared/enums/contracts';
import { find } from '@server/core/records';
import { implement } from '@server/core/use-case';
import { isAnyOf } from '@server/db/bulk';

export const getRecipient = implement(api.getRecipient, async (ctx, { id }) => {
  const { today } = ctx;
  const user = await find(ctx, 'people', id);
  const contracts = await ctx
    .from('contracts')
    .innerJoin('customers', 'customers.id', 'customer_id')
    .select(['contracts.id', 'contract_no', 'customer_id', 'customers.name as customer_name'])
    .select(['process_status', 'end_on'])
    .where('user_id', '=', user.id)
    .orderBy('start_on', 'desc')
    .orderBy('contracts.id', 'desc')
    .execute();
  const details = await ctx.db
    .selectFrom('contract_details')
    .select(['contract_id', 'menu_id', 'spec_id'])
    .where(
      isAnyOf(
        'contract_id',
        contracts.map((contract) => contract.id),
      ),
    )
    .where((eb) => eb('end_on', 'is', null).or('end_on', '>=', today))
    .orderBy('start_on')
    .execute();

  ctx.audit({ subject: { table: 'people', id }, personId: id });
  return {
    data: {
      user,
      today,
      contracts: contracts.map((contract) => ({
        ...contract,
        live: contract.process_status !== ProcessStatus.cancelled && (contract.end_on ?? today) >= today,
        details: details.filter(({ contract_id }) => contract_id === contract.id),
      })),
    },
  };
});
