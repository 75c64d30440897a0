import * as api from '@shared/api/applications';
import { createContract } from '@shared/api/contracts';
import { Relationship } from '@shared/enums/people';
import { PAYMENT_TYPES_BY_BILL_TYPE } from '@shared/enums/published';
import { findActive } from '../../../core/master';
import { implement } from '../../../core/use-case';
import { addContract } from '../../changes/create-contract';

export const admitEmergency = implement(api.admitEmergency, async (ctx, input) => {
  const { bill_type } = await findActive(ctx, 'customers', input.customer_id, 'customer_id');
  // Parsing gives every field that the nurse was not asked for its blank.
  const application = createContract.input.parse({
    ...input,
    relationship: Relationship.self,
    payment_type: PAYMENT_TYPES_BY_BILL_TYPE[bill_type].options[0]?.value,
  });
  const { id } = await addContract(ctx, { ...application, relationship: null });
  return { data: { id } };
});
