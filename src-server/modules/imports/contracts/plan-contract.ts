import { present } from '@shared/collections';
import { PaymentType } from '@shared/enums/billing';
import { ProcessStatus } from '@shared/enums/contracts';
import type { IsoDate, Period } from '@shared/japanese/calendar';
import { formatDate } from '@shared/japanese/format';
import { spanOf } from '../../contracts/stay';
import { wardKey, type Facility } from '../catalog';
import { outcomeOf, type Planned, type Reference } from '../plan';
import type { Session } from '../session';
import type { ContractRow } from './columns';
import type { Detail } from './details';
import type { StoredContract } from './load-contracts';
import { mandateOf, type Mandate } from './mandates';
import type { Parties } from './parties';

/** One contract's rows, checked against each other and laid over what is stored. */
export interface Draft extends Parties {
  /** The contract's own columns, on which its rows agree. */
  row: ContractRow;
  facility: Facility;
  stored: StoredContract | undefined;
  details: Detail[];
}

/** Plans a contract whose people are planned, and gives the mandate to write, if any. */
export function planContract(session: Session, draft: Draft): (Mandate & { contract: Reference }) | null {
  const { report, plan, stays } = session;
  const { row, facility, stored } = draft;
  const { contract_no } = row;
  const span = spanOf(draft);
  const user = present(draft.user.person);
  const contractor = draft.contractor?.person;
  const paysBy = row.payment_type === null ? PaymentType.store : row.payment_type;

  const contract = plan.put(
    'contracts',
    stored?.contract,
    {
      user_id: user,
      contractor_user_id: contractor,
      relationship: draft.relationship,
      payment_type: paysBy,
      ...endingOf(session, draft, span),
    },
    {
      contract_no,
      customer_id: facility.row,
      process_status: ProcessStatus.accepted,
      payment_type: PaymentType.store,
    },
  );
  stays.set(contract_no, { contract, facility, span });

  const newContractor = stored?.contractor !== undefined && contractor?.id !== stored.contractor.id;
  if (newContractor)
    report.notice(row, 'contractor_name', `契約者が「${stored.contractor?.name ?? ''}」から替わります`);
  if (stored && user.id !== stored.user.id)
    report.notice(row, 'user_code', `利用者が ${stored.user.code}「${stored.user.name}」から替わります`);
  const paidBy = stored?.contract.payment_type;
  if (paidBy && paysBy && paidBy !== paysBy) {
    report.notice(
      row,
      'payment_type',
      `「${PaymentType.labelOf(paidBy)}」から「${PaymentType.labelOf(paysBy)}」に変わります`,
    );
  }
  if (stored && stored.contract.process_status !== ProcessStatus.accepted) {
    report.notice(
      row,
      'contract_no',
      `この契約は「${ProcessStatus.labelOf(stored.contract.process_status)}」のままで、請求されません`,
    );
  }

  const mandate = mandateOf(report, row, stored?.mandate, newContractor);
  const parts = [
    contract,
    ...planPlacements(session, draft, contract, span.start_on),
    { outcome: mandate ? 'changed' : 'unchanged' } as const,
  ];
  let touched = parts.some(({ outcome }) => outcome !== 'unchanged');
  for (const { row: own, stored: storedDetail, menu, start_on, end_on } of draft.details) {
    if (!own) continue;
    const detail = plan.put(
      'contract_details',
      storedDetail,
      { end_on, quantity: own.quantity },
      { contract_id: contract, menu_id: menu.row, menu_kind: menu.kind, start_on, quantity: 1 },
    );
    report.count(own, outcomeOf(detail, ...parts, user, contractor ?? user));
    touched ||= detail.outcome !== 'unchanged';
  }
  // The version moves with any part, so that a form opened before the import cannot overwrite it.
  if (stored && touched) contract.outcome = 'changed';
  return mandate && { ...mandate, contract };
}

function endingOf(
  { report }: Session,
  { row, stored }: Draft,
  { end_on }: Period,
): { end_reason: ContractRow['end_reason']; end_confirmed?: boolean } {
  if (end_on === null && row.end_reason)
    report.notice(row, 'end_reason', '終了日のない明細があるため、終了理由は登録しません');
  const end_reason = end_on === null ? null : row.end_reason;
  if (stored?.contract.end_on === end_on) return { end_reason };

  const lastHandOut = stored?.contract.last_distributed_on;
  if (end_on !== null && lastHandOut && lastHandOut > end_on) {
    report.notice(
      row,
      'end_on',
      `終了日より後（${formatDate(lastHandOut)}）に配布があります。取り消さない限り請求されます`,
    );
  }
  return { end_reason, end_confirmed: end_on !== null };
}

/** The file tells where the user is now, so it corrects the latest placement. The first starts with the stay. */
function planPlacements(
  { plan }: Session,
  { row, facility, stored }: Draft,
  contract: Reference,
  start_on: IsoDate,
): Planned[] {
  const { ward, room } = row;
  if (ward && !facility.wards.has(wardKey(ward))) {
    facility.wards.set(
      wardKey(ward),
      plan.put('wards', undefined, { customer_id: facility.row, name: ward }),
    );
  }
  const place = { ward_id: typeof ward === 'string' ? facility.wards.get(wardKey(ward)) : ward, room };

  const [first, ...moves] = stored?.placements ?? [];
  if (!first)
    return stored && !ward && !room
      ? []
      : [plan.put('placements', undefined, { ...place, contract_id: contract, start_on })];
  const start = stored?.contract.start_on !== start_on && start_on < first.start_on ? { start_on } : {};
  return moves.length === 0
    ? [plan.put('placements', first, { ...start, ...place })]
    : [plan.put('placements', first, start), plan.put('placements', moves.at(-1), place)];
}
