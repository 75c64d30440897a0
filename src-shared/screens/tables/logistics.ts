import { STAFF } from '../../enums/roles';

const menu = { group: '病棟' } as const;
const ofUser = { who: STAFF, back: 'contracts.edit', contractMenu: true } as const;

/** The part of the table in `screens.ts` for goods handed out and shipped. */
export const LOGISTICS_SCREENS = {
  distribution: { path: '/distribution', who: STAFF, title: '配布入力', menu },
  'distribution.aggregate': {
    path: '/distribution/aggregate',
    who: STAFF,
    title: '配布集計',
    menu,
    back: 'distribution',
  },
  shipments: {
    path: '/shipments',
    who: STAFF,
    title: '注文・出荷',
    menu: { ...menu, query: { open: 'true' } },
  },
  'serviceUsers.receiptShipmentIndex': {
    path: '/service-users/shipment-status/:id',
    title: '入荷・出荷',
    ...ofUser,
  },
  distributionHistory: { path: '/distribution-history/:id', title: '配布履歴', ...ofUser },
} as const;
