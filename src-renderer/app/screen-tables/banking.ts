import type { Loader } from './loader';

export const bankingComponents = {
  payments: () => import('../joined-screens/payments-screen'),
  debits: () => import('../../features/collection/debits/debits-screen'),
} satisfies Record<string, Loader>;
