import { HEAD_OFFICE } from '../../enums/roles';

/** The part of the table in `screens.ts` for money that has not come. */
export const ARREARS_SCREENS = {
  unpaidinvoice: { path: '/unpaidinvoice', who: HEAD_OFFICE, title: '未収金・督促', menu: { group: '請求' } },
} as const;
