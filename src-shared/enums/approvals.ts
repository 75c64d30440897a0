import { defineEnum, type ValueOf } from './define';

export const ApprovalKind = defineEnum({
  refund: ['refund', '返金'],
  writeOff: ['write_off', '貸倒'],
  discount: ['discount', '値引き'],
  backdatedCash: ['backdated_cash', '過去の日付の現金入金'],
  reversal: ['reversal', '繰越残高・返金の取消'],
  limit: ['limit', '承認基準の緩和'],
});
export type ApprovalKind = ValueOf<typeof ApprovalKind>;

export const ApprovalStatus = defineEnum({
  waiting: ['waiting', '承認待ち'],
  approved: ['approved', '承認済み'],
  declined: ['declined', '却下・取下げ'],
});
export type ApprovalStatus = ValueOf<typeof ApprovalStatus>;
