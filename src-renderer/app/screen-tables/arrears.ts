import type { Loader } from './loader';

export const arrearsComponents = {
  unpaidinvoice: () => import('../../features/collection/arrears/arrears-screen'),
} satisfies Record<string, Loader>;
