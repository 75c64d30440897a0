import type { ReactNode } from 'react';
import type { FieldValues } from 'react-hook-form';
import type { ChoicesMade, EntryCustomer } from '@shared/api/families/entry';
import type { OwnApplication } from '@shared/api/families/own-applications';
import { PaymentType } from '@shared/enums/billing';
import type { Relationship } from '@shared/enums/people';
import { needsMandate } from '@shared/rules/payment-traits';
import type { Back } from '../../ui/back';
import { typedIn } from '../kept';
import type { Stage } from '../step-page';

/** An application that is being filled in: a new one, an emergency admission, or one that was returned. */
export interface Application {
  keptAs: string;
  stages: readonly Stage[];
  customer: EntryCustomer;
  user: { name: string };
  contractor: { name: string; postal_code?: string | null; address?: string | null };
  relationship: Relationship;
  defaults: Partial<ChoicesMade>;
  /** The ward and room, unless they are to be asked for here. */
  place?: Pick<ChoicesMade, 'ward_id' | 'room'>;
  startIsFixed: boolean;
  /** Where the two people's details are corrected. */
  userAt: string;
  contractorAt: string;
  returned?: OwnApplication;
  /** Around the first step. */
  back?: Back;
  notice?: ReactNode;
  footer?: ReactNode;
  onApplied: () => void | Promise<void>;
}

/** A payment type that head office assigned stays on offer, and 法人請求 is not the family's to give up. */
export function paymentTypesOf({ customer, defaults, returned }: Application): PaymentType[] {
  if (defaults.payment_type === PaymentType.consolidated) return [defaults.payment_type];
  return [...new Set([...customer.payment_types, ...(returned ? [returned.payment_type] : [])])];
}

/** All that is chosen so far, as the quote and the application take it. */
export function chosenIn(application: Application): FieldValues {
  const { keptAs, customer, defaults, place, returned } = application;
  const { ward_id, room, start_on, plan_id, plan_spec_id, options = [] } = defaults;
  const types = paymentTypesOf(application);
  const typed = typedIn(keptAs) ?? {};
  const chosen: FieldValues = {
    ...{ customer_id: customer.id, ward_id, room, start_on, plan_id, plan_spec_id, options },
    payment_type: returned?.payment_type,
    ...typed,
    ...(place && { ward_id: place.ward_id, room: place.room }),
    ...(types.length === 1 && { payment_type: types[0] }),
  };
  return needsMandate(chosen.payment_type) ? chosen : { ...chosen, mandate: undefined };
}
