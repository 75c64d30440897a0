import { HEAD_OFFICE } from '../../enums/roles';

const menu = { group: '請求' } as const;

/** The part of the table in `screens.ts` for money that comes through a bank. */
export const BANKING_SCREENS = {
  payments: { path: '/payments', who: HEAD_OFFICE, title: '入金消込', menu },
  debits: { path: '/debits', who: HEAD_OFFICE, title: '口座振替', menu },
} as const;
