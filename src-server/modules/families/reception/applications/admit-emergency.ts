import * as api from '@shared/api/families/applications';
import { createContract } from '@shared/api/stays/contracts';
import { ProcessStatus } from '@shared/enums/contracts';
import { Relationship } from '@shared/enums/people';
import { PAYMENT_TYPES_BY_BILL_TYPE } from '@shared/enums/published';
import { doubtAboutDate } from '@shared/rules/far-dates';
import { formatDate } from '@shared/japanese/format';
import { findActive } from '@server/core/master';
import { find } from '@server/core/records';
import { invalid } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { addContract } from '@server/modules/stays/contracts/create-contract';
import { keepForUndo } from '@server/modules/stays/changes/undo';
import { loadStay } from '@server/modules/stays/stay/stay-store';

export const admitEmergency = implement(api.admitEmergency, async (ctx, { date_confirmed, ...input }) => {
  const { bill_type } = await findActive(ctx, 'customers', input.customer_id, 'customer_id');
  const doubt = date_confirmed ? null : doubtAboutDate(input.start_on, ctx.today);
  if (doubt !== null) throw invalid('date_confirmed', doubt);
  // Parsing gives every field that the nurse was not asked for its blank.
  const application = createContract.input.parse({
    ...input,
    relationship: Relationship.self,
    payment_type: PAYMENT_TYPES_BY_BILL_TYPE[bill_type].options[0]?.value,
  });
  const { id } = await addContract(ctx, { ...application, relationship: null });

  // A contract is never deleted, so undoing an admission cancels it.
  const contract = await find(ctx, 'contracts', id);
  const stay = await loadStay(ctx.db, contract);
  const entry_id = await keepForUndo(ctx, {
    contract,
    label: '緊急入院',
    summary: [`${formatDate(input.start_on)} から利用開始`],
    before: { ...stay, process_status: ProcessStatus.cancelled },
    after: stay,
  });
  return { data: { id, entry_id } };
});
