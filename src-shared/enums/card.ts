import { defineEnum, type ValueOf } from './define';

export const ChargeStatus = defineEnum({
  announced: ['announced', '決済予定'],
  paid: ['paid', '決済済み'],
  failed: ['failed', '決済不能'],
  dropped: ['dropped', '取りやめ'],
});
export type ChargeStatus = ValueOf<typeof ChargeStatus>;

/** Why a saved card was not charged. Families read the first six, so none says that a card is lost or stolen. */
export const ChargeReason = defineEnum({
  declined: ['declined', 'カード会社の承認が得られない'],
  expired: ['expired', 'カードの有効期限切れ'],
  authentication: ['authentication', 'カード会社の本人認証が必要'],
  unusable: ['unusable', '登録のカードが使えない'],
  unannounced: ['unannounced', '事前のお知らせが届かない'],
  changed: ['changed', 'ご登録内容の変更'],
  settled: ['settled', 'ほかの方法で入金済み、または取消済み'],
  noCard: ['no_card', 'カードの削除'],
  stopped: ['stopped', '本社が停止'],
});
export type ChargeReason = ValueOf<typeof ChargeReason>;
