import { ADMINS, HEAD_OFFICE, STAFF } from '../../enums/roles';

const menu = { group: '契約', view: 'individual' } as const;

/** The part of the table in `screens.ts` for people, collation and transfers. */
export const PEOPLE_SCREENS = {
  'serviceUsers.index': { path: '/service-users', who: STAFF, title: '利用者・契約者', menu },
  'serviceUsers.create': {
    path: '/service-users/create',
    who: STAFF,
    title: '利用者・契約者の登録',
    back: 'serviceUsers.index',
  },
  'serviceUsers.edit': {
    path: '/service-users/:id',
    who: STAFF,
    title: '利用者・契約者の詳細',
    back: 'serviceUsers.index',
  },
  transferUsers: { path: '/transfer-users', who: HEAD_OFFICE, title: '転院・転所', menu },
  collateCandidates: { path: '/collate-candidates', who: HEAD_OFFICE, title: '名寄せ候補', menu },
  'collation.fromIndex': {
    path: '/collation/from-index',
    who: ADMINS,
    title: '名寄せ：統合元の選択',
    back: 'collateCandidates',
  },
  'collation.fromShow': {
    path: '/collation/from-show/:fromId',
    who: ADMINS,
    title: '名寄せ：統合元の確認',
    back: 'collation.fromIndex',
  },
  'collation.toIndex': {
    path: '/collation/to-index/:fromId',
    who: ADMINS,
    title: '名寄せ：統合先の選択',
    back: 'collation.fromIndex',
  },
  'collation.toShow': {
    path: '/collation/to-show/:fromId/:toId',
    who: ADMINS,
    title: '名寄せ：比較と統合',
    back: 'collateCandidates',
  },
} as const;
