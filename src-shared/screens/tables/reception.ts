import { HEAD_OFFICE, STAFF } from '../../enums/roles';

const menu = { group: '契約', view: 'individual' } as const;

/** The part of the table in `screens.ts` for applications, requests and ends. */
export const RECEPTION_SCREENS = {
  release: { path: '/release', who: HEAD_OFFICE, title: '申込みの受付', menu },
  receive: { path: '/receive', who: STAFF, title: '変更の申請', menu },
  serviceEnd: { path: '/service-end', who: STAFF, title: '終了の確認', menu },
  'serviceEnd.contracts': {
    path: '/service-end/contracts',
    who: STAFF,
    title: '契約の終了',
    back: 'serviceEnd',
  },
  'serviceEnd.contracts.edit': {
    path: '/service-end/contracts/:id',
    who: STAFF,
    title: '契約の終了の入力',
    back: 'serviceEnd.contracts',
  },
  'serviceEnd.contractDetails': {
    path: '/service-end/contract-details',
    who: STAFF,
    title: '明細の終了',
    back: 'serviceEnd',
  },
  'serviceEnd.contractDetails.edit': {
    path: '/service-end/contract-details/:id',
    who: STAFF,
    title: '明細の終了の入力',
    back: 'serviceEnd.contractDetails',
  },
} as const;
