// Where each of the dashboard's figures leads. The tests follow these same addresses.
import type { Dashboard } from '../api/reports/reports';
import type { Age } from '../enums/arrears';
import { Attention, ProcessStatus, ServiceState } from '../enums/contracts';
import { SearchSign, SearchUsageItem } from '../enums/search';
import { firstDayOf, lastDayOf, type Month } from '../japanese/calendar';
import { pathTo, type View } from './screens';

/** A facility has no queue of applications, and follows its own in the list. */
export function waitingLinks(isHeadOffice: boolean): Record<keyof Dashboard['waiting'], string> {
  return {
    applications: isHeadOffice
      ? pathTo('release')
      : pathTo('contracts.index', { attention: Attention.application }),
    returned: pathTo('contracts.index', { process_status: ProcessStatus.returned }),
    requests: pathTo('receive'),
    contract_ends: pathTo('serviceEnd'),
    detail_ends: pathTo('serviceEnd', { tab: 'details' }),
    absences: pathTo('contracts.index', { attention: Attention.absence }),
  };
}

const running = { service_state: ServiceState.running };

export const figureLinks = {
  running: (): string => pathTo('contracts.index', running),
  facility: (customer_id: number): string => pathTo('contracts.index', { ...running, customer_id }),
  ward: (name: string): string =>
    pathTo('contracts.index', {
      ...running,
      where: JSON.stringify([{ item: SearchUsageItem.ward, sign: SearchSign.equals, value: name }]),
    }),
  use: (month: Month): string => pathTo('contracts.index', { month, process_status: ProcessStatus.accepted }),
  billed: (month: Month, billed_to: View): string => pathTo('serviceUsers.billIndex', { month, billed_to }),
  unpaid: (month: Month, billed_to: View): string =>
    pathTo('serviceUsers.billIndex', { month, billed_to, owed: true }),
  collected: (month: Month, billed_to: View): string =>
    pathTo('serviceUsers.billIndex', {
      tab: 'payments',
      from: firstDayOf(month),
      to: lastDayOf(month),
      billed_to,
    }),
  arrears: (age: Age): string => pathTo('unpaidinvoice', { age }),
};
