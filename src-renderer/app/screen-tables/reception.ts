import type { Loader } from './loader';

export const receptionComponents = {
  release: () => import('../../features/families/reception/applications/release-screen'),
  receive: () => import('../../features/families/reception/requests/receive-screen'),
  serviceEnd: () => import('../../features/stays/ends/end-check-screen'),
  'serviceEnd.contracts': () => import('../../features/stays/ends/end-list-screen'),
  'serviceEnd.contracts.edit': () => import('../../features/stays/ends/end-edit-screen'),
  'serviceEnd.contractDetails': () => import('../../features/stays/ends/end-list-screen'),
  'serviceEnd.contractDetails.edit': () => import('../../features/stays/ends/end-edit-screen'),
} satisfies Record<string, Loader>;
