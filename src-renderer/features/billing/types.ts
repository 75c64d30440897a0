import type { getMonths, previewClose } from '@shared/api/closing';
import type { Output } from '@shared/api/kit/endpoint';
import type { getPrintRun } from '@shared/api/mailing';

export type PrintRun = Output<typeof getPrintRun>['data'];
export type Months = Output<typeof getMonths>['data'];
export type Preview = Output<typeof previewClose>['data'];
