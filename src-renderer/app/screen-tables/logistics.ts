import type { Loader } from './loader';

export const logisticsComponents = {
  distribution: () => import('../../features/stays/logistics/sheet/sheet-screen'),
  'distribution.aggregate': () => import('../../features/stays/logistics/totals-screen'),
  shipments: () => import('../../features/stays/logistics/shipments/shipments-screen'),
  'serviceUsers.receiptShipmentIndex': () =>
    import('../../features/stays/logistics/shipments/user-shipments-screen'),
  distributionHistory: () => import('../../features/stays/logistics/history-screen'),
} satisfies Record<string, Loader>;
