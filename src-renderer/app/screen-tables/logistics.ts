import type { Loader } from './loader';

export const logisticsComponents = {
  distribution: () => import('../../features/logistics/sheet/sheet-screen'),
  'distribution.aggregate': () => import('../../features/logistics/totals-screen'),
  shipments: () => import('../../features/logistics/shipments/shipments-screen'),
  'serviceUsers.receiptShipmentIndex': () =>
    import('../../features/logistics/shipments/user-shipments-screen'),
  distributionHistory: () => import('../../features/logistics/history-screen'),
} satisfies Record<string, Loader>;
