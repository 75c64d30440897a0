import { defineEnum, type ValueOf } from './define';

export const NoticeKind = defineEnum({
  invoiceIssued: ['invoice_issued', '請求書の発行'],
  paymentDue: ['payment_due', '支払期限の案内'],
  confirmationNear: ['confirmation_near', '請求額確定日の案内'],
  oneOff: ['one_off', '臨時の連絡'],
});
export type NoticeKind = ValueOf<typeof NoticeKind>;

export const isAboutInvoices = (kind: NoticeKind): boolean =>
  kind === NoticeKind.invoiceIssued || kind === NoticeKind.paymentDue;

/** It says who is told. A family with a proved address gets its SMS as a mail. */
export const NoticeChannel = defineEnum({
  sms: ['sms', 'ご家族へSMS'],
  mail: ['mail', '法人へメール'],
});
export type NoticeChannel = ValueOf<typeof NoticeChannel>;

export const NoticeStatus = defineEnum({
  scheduled: ['scheduled', '予約中'],
  dispatched: ['dispatched', '実行済み'],
  cancelled: ['cancelled', '取消'],
});
export type NoticeStatus = ValueOf<typeof NoticeStatus>;

/** How a notice stands, by what became of its messages. */
export const NoticeState = defineEnum({
  scheduled: ['scheduled', '予約中'],
  sending: ['sending', '送信中'],
  sent: ['sent', '送信済み'],
  partlyFailed: ['partly_failed', '一部失敗'],
  failed: ['failed', '送信失敗'],
  nobody: ['nobody', '送信なし'],
  cancelled: ['cancelled', '取消'],
});
export type NoticeState = ValueOf<typeof NoticeState>;

export const SkipReason = defineEnum({
  death: ['death', '死亡による保留'],
  held: ['held', '督促の保留中'],
  settled: ['settled', '送信前に入金・取消'],
  debit: ['debit', '口座振替で支払い'],
  card: ['card', '登録カードで自動決済'],
  pastDue: ['past_due', '期限を過ぎている'],
  signedOff: ['signed_off', '月次確認済み'],
  otherRecipient: ['other_recipient', '請求書の宛先が別'],
  noAddress: ['no_address', '送信先の登録なし'],
  told: ['told', '同じ内容を通知済み'],
});
export type SkipReason = ValueOf<typeof SkipReason>;

export const DeliveryResult = defineEnum({
  waiting: ['waiting', '送信待ち'],
  retrying: ['retrying', '再送待ち'],
  sent: ['sent', '送信済み'],
  failed: ['failed', '送信失敗'],
  handled: ['handled', '失敗（対応済み）'],
  cancelled: ['cancelled', '取消'],
  skipped: ['skipped', '対象外'],
});
export type DeliveryResult = ValueOf<typeof DeliveryResult>;
