import { defineEnum, type ValueOf } from './define';

export const StorePaymentStatus = defineEnum({
  waiting: ['waiting', '要確認'],
  provisional: ['provisional', '速報'],
  confirmed: ['confirmed', '確報'],
  cancelled: ['cancelled', '取消'],
  setAside: ['set_aside', '対象外'],
});
export type StorePaymentStatus = ValueOf<typeof StorePaymentStatus>;
