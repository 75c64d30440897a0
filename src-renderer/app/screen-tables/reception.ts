import type { Loader } from './loader';

export const receptionComponents = {
  release: () => import('../../features/reception/applications/release-screen'),
  receive: () => import('../../features/reception/requests/receive-screen'),
  serviceEnd: () => import('../../features/ends/end-check-screen'),
  'serviceEnd.contracts': () => import('../../features/ends/end-list-screen'),
  'serviceEnd.contracts.edit': () => import('../../features/ends/end-edit-screen'),
  'serviceEnd.contractDetails': () => import('../../features/ends/end-list-screen'),
  'serviceEnd.contractDetails.edit': () => import('../../features/ends/end-edit-screen'),
} satisfies Record<string, Loader>;
