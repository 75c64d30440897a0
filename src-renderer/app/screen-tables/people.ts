import type { Loader } from './loader';

export const peopleComponents = {
  'serviceUsers.index': () => import('../../features/people/person-list-screen'),
  'serviceUsers.create': () => import('../../features/people/create-person-screen'),
  'serviceUsers.edit': () => import('../../features/people/person-screen'),
  transferUsers: () => import('../../features/collation/transfer-screen'),
  collateCandidates: () => import('../../features/collation/candidates-screen'),
  'collation.fromIndex': () => import('../../features/collation/pick-from-screen'),
  'collation.fromShow': () => import('../../features/collation/review-from-screen'),
  'collation.toIndex': () => import('../../features/collation/pick-to-screen'),
  'collation.toShow': () => import('../../features/collation/merge-screen'),
} satisfies Record<string, Loader>;
