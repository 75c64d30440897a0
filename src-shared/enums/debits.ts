import { defineEnum, type ValueOf } from './define';

export const DebitRequestStatus = defineEnum({
  out: ['out', '結果待ち'],
  answered: ['answered', '結果取込済'],
  withdrawn: ['withdrawn', '取下げ'],
});
export type DebitRequestStatus = ValueOf<typeof DebitRequestStatus>;

export const DebitStatus = defineEnum({
  out: ['out', '結果待ち'],
  collected: ['collected', '振替済'],
  /** Never stored: a collected one whose payment has been reversed. */
  reversed: ['reversed', '入金取消'],
  failed: ['failed', '振替不能'],
  withdrawn: ['withdrawn', '取下げ'],
});
export type DebitStatus = ValueOf<typeof DebitStatus>;

/** A mandate's status, or that there is none. */
export const MandateState = defineEnum({
  none: ['none', '未登録'],
  requested: ['requested', '依頼中'],
  active: ['active', '有効'],
  stopped: ['stopped', '停止'],
});
export type MandateState = ValueOf<typeof MandateState>;

/** Where the form of a mandate that is 依頼中 has got to. */
export const MandateStep = defineEnum({
  toSend: ['to_send', '発送待ち'],
  sent: ['sent', '返送待ち'],
  returned: ['returned', '銀行へ提出待ち'],
  atBank: ['at_bank', '銀行で確認中'],
  rejected: ['rejected', '不備・再送待ち'],
});
export type MandateStep = ValueOf<typeof MandateStep>;

/** The family has yet to sign the form. */
export const isWithFamily = (step: MandateStep | null): boolean =>
  step === MandateStep.toSend || step === MandateStep.sent || step === MandateStep.rejected;

/** What a clerk records of a form. */
export const MandateMove = defineEnum({
  sent: ['sent', '依頼書を発送した'],
  returned: ['returned', '返送を受け取った'],
  atBank: ['at_bank', '銀行へ提出した'],
  approved: ['approved', '銀行が承認した（有効にする）'],
  rejected: ['rejected', '不備があった'],
  toSend: ['to_send', '発送待ちに戻す'],
});
export type MandateMove = ValueOf<typeof MandateMove>;

/** The forms that a clerk looks for. */
export const MandateWork = defineEnum({
  toPost: ['to_post', '発送・再送待ち'],
  sent: ['sent', '返送待ち'],
  returned: ['returned', '銀行へ提出待ち'],
  atBank: ['at_bank', '銀行で確認中'],
  stalled: ['stalled', '滞っている'],
});
export type MandateWork = ValueOf<typeof MandateWork>;

/** Values are the 全銀 新規コード. */
export const NewCode = defineEnum({ same: [0, '継続'], first: [1, '新規'], changed: [2, '変更'] });
export type NewCode = ValueOf<typeof NewCode>;

/** Values are the 全銀 振替結果コード. Any other but 0 is a failure too. */
export const DebitFailure = defineEnum({
  lackOfFunds: ['1', '資金不足'],
  noAccount: ['2', '取引なし'],
  stoppedByPayer: ['3', '預金者の都合による振替停止'],
  noMandate: ['4', '預金口座振替依頼書なし'],
  stoppedByCollector: ['8', '委託者の都合による振替停止'],
  other: ['9', 'その他'],
});

/** Why an unpaid invoice is not in a request. */
export const LeftOut = defineEnum({
  alreadyOut: ['already_out', '依頼済みで結果待ち'],
  otherMethod: ['other_method', '支払方法を口座振替から変更済み'],
  billedOtherwise: ['billed_otherwise', '別の支払方法で請求済み'],
  onHold: ['on_hold', '死亡による保留'],
  noMandate: ['no_mandate', '口座が未登録'],
  mandateRequested: ['mandate_requested', '振替の手続き中（依頼中）'],
  mandateStopped: ['mandate_stopped', '振替が停止中'],
  onPlan: ['on_plan', '分割払いの対象'],
  failed: ['failed', '前回が振替不能'],
  slipSent: ['slip_sent', '払込票つきで印刷済み'],
  holder: ['holder', '口座名義に使えない文字がある'],
  yucho: ['yucho', 'ゆうちょの記号・番号を変換できない'],
});
export type LeftOut = ValueOf<typeof LeftOut>;

export const ClosedDay = defineEnum({ next: ['next', '翌営業日'], previous: ['previous', '前営業日'] });
export type ClosedDay = ValueOf<typeof ClosedDay>;

export const LineEnd = defineEnum({ crlf: ['crlf', 'あり（CR LF）'], none: ['none', 'なし'] });
export type LineEnd = ValueOf<typeof LineEnd>;

export const YuchoForm = defineEnum({
  transfer: ['transfer', '振込用の店番（14030 → 408）'],
  agent: ['agent', '記号の2〜4桁目（14030 → 403）'],
});
export type YuchoForm = ValueOf<typeof YuchoForm>;

export const MiddleDot = defineEnum({ stop: ['stop', 'ピリオドにする'], space: ['space', '空白にする'] });
export type MiddleDot = ValueOf<typeof MiddleDot>;

export const RareKana = defineEnum({
  replace: ['replace', 'オ・イ・エ・ワ・カ・ケにする'],
  refuse: ['refuse', '置き換えず、依頼から外す'],
});
export type RareKana = ValueOf<typeof RareKana>;

/** A warning and no refusal: a request that went to the bank some other way may be recorded afterwards. */
export const PAST_DEBIT_DATE = '引落日が今日以前です。銀行へ送る依頼には、先の日付を指定してください。';
