import type { Loader } from './loader';

export const bankingComponents = {
  payments: () => import('../../features/payments/payments-screen'),
  debits: () => import('../../features/debits/debits-screen'),
} satisfies Record<string, Loader>;
