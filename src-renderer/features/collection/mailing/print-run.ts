import type { Output } from '@shared/api/kit/endpoint';
import type { getPrintRun } from '@shared/api/collection/mailing';

export type PrintRun = Output<typeof getPrintRun>['data'];
