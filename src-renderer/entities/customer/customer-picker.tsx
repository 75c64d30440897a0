import type { ReactElement } from 'react';
import { customers } from '@shared/api/masters/partners';
import { PickerFilter } from '../../ui/list/picker-filter';
import { useUser } from '../login/login';
import { masterSource } from '../master/master-source';

export const customerSource = masterSource(customers);
const anyCustomer = masterSource(customers, { with_retired: true });

/** Filters a list by `customer_id`. A partner has only its own facility, and does not see it. */
export function CustomerFilter(): ReactElement | null {
  return useUser().customer ? null : <PickerFilter name="customer_id" label="法人" source={anyCustomer} />;
}
