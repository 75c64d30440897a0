import { defineEnum, without, type ValueOf } from './define';

/** Where an invoice stands with the print run. */
export const MailState = defineEnum({
  toPrint: ['to_print', '印刷ファイルの作成待ち'],
  toNotify: ['to_notify', '通知待ち'],
  filed: ['filed', '郵送'],
  notified: ['notified', '郵送なし（通知済み）'],
  handedOver: ['handed_over', '退院精算で支払済み'],
  onHold: ['on_hold', '死亡による保留'],
  noAddress: ['no_address', '住所なし'],
  returned: ['returned', '返送のあった宛先'],
  voided: ['voided', '取消済み'],
});
export type MailState = ValueOf<typeof MailState>;

export const LeftOutReason = without(MailState, MailState.toPrint, MailState.filed);

export const ReturnStatus = defineEnum({
  open: ['open', '住所の確認待ち'],
  corrected: ['corrected', '宛先変更済み'],
  reissued: ['reissued', '再発行済み'],
});
export type ReturnStatus = ValueOf<typeof ReturnStatus>;
