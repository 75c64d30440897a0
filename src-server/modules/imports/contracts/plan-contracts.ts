import { ImportKind } from '@shared/api/imports';
import { groupBy, present } from '@shared/collections';
import { PaymentType } from '@shared/enums/billing';
import { BillType } from '@shared/enums/office';
import { agreed } from '../agree';
import { byStoredId, type Facility } from '../catalog';
import { defineKind } from '../kinds/kind';
import type { Reference } from '../plan';
import type { Session } from '../session';
import { inSteps } from '../steps';
import { COLUMNS, OF_CONTRACT, type ContractRow } from './columns';
import { mergeDetails } from './details';
import { loadContracts, type StoredContract } from './load-contracts';
import { saveMandates, type Mandate } from './mandates';
import { partiesOf } from './parties';
import { planContract, type Draft } from './plan-contract';
import { planPeople } from './plan-people';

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

    const mandates: (Mandate & { contract: Reference })[] = [];
    await inSteps(ctx, '契約を確認中', drafts, (step) => {
      mandates.push(...step.flatMap((draft) => planContract(session, draft) ?? []));
    });
    plan.after.push((writer) => saveMandates(writer, mandates));

    for (const [facility, theirs] of groupBy(drafts, (draft) => draft.facility)) {
      const allConsolidated = theirs.every(({ row }) => row.payment_type === PaymentType.consolidated);
      if (allConsolidated && !facility.stored && 'values' in facility.row)
        facility.row.values.bill_type = BillType.direct;
    }
  },
);

async function draftContracts(session: Session, rows: ContractRow[]): Promise<Draft[]> {
  const { ctx, report, catalog, doubts } = session;
  const menus = byStoredId(catalog.menus);
  const drafts: Draft[] = [];

  await inSteps(ctx, '契約を照合中', [...groupBy(rows, ({ contract_no }) => contract_no)], async (step) => {
    const storedContracts = await loadContracts(
      ctx,
      step.map(([number]) => number),
    );
    for (const [number, own] of step) {
      const stored = storedContracts.get(number);
      const row = agreed(report, own, OF_CONTRACT, `同じ契約（${number}）`);
      const facility = facilityOf(session, row, stored);
      const storedDetails = (stored?.details ?? []).map((detail) => ({
        start_on: detail.start_on,
        end_on: detail.end_on,
        menu: present(menus.get(detail.menu_id)),
        stored: detail,
      }));
      const details = facility ? mergeDetails(session, facility, own, storedDetails) : [];
      if (facility && details.length > 0)
        drafts.push({ row, facility, stored, details, ...partiesOf(report, row, stored) });
      else doubts.contracts.add([number]);
    }
  });
  return drafts;
}

function facilityOf(
  { report, catalog, doubts }: Session,
  row: ContractRow,
  stored: StoredContract | undefined,
): Facility | null {
  const facility = catalog.facilities.get(row.customer_code);
  if (!facility) {
    if (!doubts.facilities.cover(row.customer_code)) {
      report.error(
        row,
        'customer_code',
        `施設 ${row.customer_code} は登録されていません。単価のファイルも取り込んでください`,
      );
    }
    return null;
  }
  if (!stored || stored.contract.customer_id === facility.row.id) return facility;
  report.error(
    row,
    'customer_code',
    '登録済みの契約の施設は変更できません。転院は、この契約を終了して別の契約番号で取り込んでください',
  );
  return null;
}
