import type { Loader } from './loader';

export const peopleComponents = {
  'serviceUsers.index': () => import('../../features/people/persons/person-list-screen'),
  'serviceUsers.create': () => import('../../features/people/persons/create-person-screen'),
  'serviceUsers.edit': () => import('../../features/people/persons/person-screen'),
  transferUsers: () => import('../../features/stays/relocations/relocation-screen'),
  collateCandidates: () => import('../../features/stays/collation/candidates-screen'),
  'collation.fromIndex': () => import('../../features/stays/collation/pick-from-screen'),
  'collation.fromShow': () => import('../../features/stays/collation/review-from-screen'),
  'collation.toIndex': () => import('../../features/stays/collation/pick-to-screen'),
  'collation.toShow': () => import('../../features/stays/collation/merge-screen'),
} satisfies Record<string, Loader>;
