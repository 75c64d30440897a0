import { defineEnum, type ValueOf } from './define';

/** Derived from the ledger, never stored. */
export const BankLineState = defineEnum({
  waiting: ['waiting', '消込待ち'],
  matched: ['matched', '消込済'],
  setAside: ['set_aside', '対象外'],
  cancelled: ['cancelled', '銀行が取消'],
});
export type BankLineState = ValueOf<typeof BankLineState>;

export const TransferLayout = defineEnum({
  a: ['A', 'フォーマットA'],
  b: ['B', 'フォーマットB（金額12桁）'],
});
export type TransferLayout = ValueOf<typeof TransferLayout>;
