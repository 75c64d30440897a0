import { defineEnum, type ValueOf } from './define';

export const DistributionSource = defineEnum({
  entry: ['entry', '入力'],
  shipment: ['shipment', '出荷の受領'],
  import: ['import', 'ファイル取込'],
});
export type DistributionSource = ValueOf<typeof DistributionSource>;

export const ShipmentStatus = defineEnum({
  ordered: ['ordered', '出荷待ち'],
  shipped: ['shipped', '受領待ち'],
  received: ['received', '受領済み'],
  cancelled: ['cancelled', '取消'],
});
export type ShipmentStatus = ValueOf<typeof ShipmentStatus>;

export const OPEN_SHIPMENTS: readonly ShipmentStatus[] = [ShipmentStatus.ordered, ShipmentStatus.shipped];

export const Carrier = defineEnum({
  own: ['own', '自社便'],
  yamato: ['yamato', 'ヤマト運輸'],
  sagawa: ['sagawa', '佐川急便'],
  japanPost: ['japan_post', '日本郵便'],
  seino: ['seino', '西濃運輸'],
  fukuyama: ['fukuyama', '福山通運'],
  other: ['other', 'その他'],
});
export type Carrier = ValueOf<typeof Carrier>;

/** Those that may carry a parcel with no number. */
export const UNTRACKED_CARRIERS: readonly Carrier[] = [Carrier.own, Carrier.other];
