import type { Contract, MenuFields } from '../api/stays/contracts';
import { MenuKind } from '../enums/billing';
import { ApplicationSource, AWAITING_ACCEPTANCE, ProcessStatus } from '../enums/contracts';
import type { Period } from '../japanese/calendar';

type Detail = Period & { menu_id: number; menu_kind: MenuKind; spec_id: number | null; quantity: number };

/** A stay's first day as an application form puts it: one period, one plan and some options. */
export function appliedFor({ start_on, end_on }: Period, details: readonly Detail[]): MenuFields {
  const first = details.filter((detail) => detail.start_on === start_on);
  const plan = first.find(({ menu_kind }) => menu_kind === MenuKind.base);
  return {
    start_on,
    end_on,
    plan_id: plan?.menu_id ?? null,
    plan_spec_id: plan?.spec_id ?? null,
    options: first
      .filter((detail) => detail !== plan)
      .map(({ menu_id, quantity, spec_id }) => ({ menu_id, quantity, spec_id })),
  };
}

/** A facility corrects its own application once it is returned, and names the contractor of an emergency admission. */
export function facilityMayCorrect({
  source,
  process_status,
  contractor_user_id,
}: Pick<Contract, 'source' | 'process_status' | 'contractor_user_id'>): boolean {
  if (source !== ApplicationSource.facility || !AWAITING_ACCEPTANCE.includes(process_status)) return false;
  return process_status === ProcessStatus.returned || contractor_user_id === null;
}
