import type { getMonths, previewClose } from '@shared/api/billing/closing';
import type { Output } from '@shared/api/kit/endpoint';
export type Months = Output<typeof getMonths>['data'];
export type Preview = Output<typeof previewClose>['data'];
