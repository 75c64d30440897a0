import { ImportKind } from '@shared/api/imports/mappings';
import { groupBy } from '@shared/kit/collections';
import { PaymentType } from '@shared/enums/billing';
import { BillType } from '@shared/enums/office';
import type { ContractId } from '../../../db/known';
import { defineKind } from '../kinds/kind';
import type { Reference } from '../plan';
import { inSteps } from '../steps';
import { COLUMNS } from './columns';
import { planDeaths } from './deaths';
import { checkDoubles } from './doubles';
import { draftContracts } from './draft';
import { saveMandates, type Mandate } from './mandates';
import { planContract } from './plan-contract';
import { planPeople } from './plan-people';
import { loadSizes } from './sizes';

export const contracts = defineKind(
  ImportKind.contracts,
  COLUMNS,
  async (session, { rows, rejected, incomplete }) => {
    const { ctx, plan, doubts } = session;
    doubts.contracts.add(
      rejected.map(({ contract_no }) => contract_no),
      incomplete,
    );
    const drafts = await draftContracts(session, rows);
    await planPeople(
      session,
      drafts.flatMap(({ user, contractor = user }) => (contractor === user ? [user] : [user, contractor])),
    );

    await planDeaths(session, drafts);
    await checkDoubles(session, drafts);
    const specOf = await loadSizes(session);
    const mandates: (Mandate & { contract: Reference<ContractId> })[] = [];
    await inSteps(ctx, '契約を確認中', drafts, (step) => {
      mandates.push(...step.flatMap((draft) => planContract(session, draft, specOf) ?? []));
    });
    plan.after.push((writer) => saveMandates(writer, mandates));

    for (const [facility, theirs] of groupBy(drafts, (draft) => draft.facility)) {
      const allConsolidated = theirs.every(({ row }) => row.payment_type === PaymentType.consolidated);
      if (allConsolidated && !facility.stored && !facility.billTypeGiven)
        plan.amend('customers', facility.row, { bill_type: BillType.direct });
    }
  },
);
