import { defineEnum, type ValueOf } from './define';

/** Days past due. `early` is a failed debit that is not yet due, and `overdue` is all the others. */
export const Age = defineEnum({
  overdue: ['overdue', '期限超過すべて'],
  upTo30: ['up_to_30', '30日以内'],
  upTo60: ['up_to_60', '31〜60日'],
  upTo90: ['up_to_90', '61〜90日'],
  over90: ['over_90', '90日超'],
  early: ['early', '期限前の振替不能'],
});
export type Age = ValueOf<typeof Age>;

export const MAX_STAGES = 6;

/** The names of the stages that a company starts with. */
export const ReminderStage = defineEnum({
  none: [0, '未督促'],
  first: [1, '1回目'],
  second: [2, '2回目'],
  final: [3, '最終'],
});

export const ReminderChannel = defineEnum({
  letter: ['letter', '書面'],
  sms: ['sms', 'SMS'],
  mail: ['mail', 'メール'],
});
export type ReminderChannel = ValueOf<typeof ReminderChannel>;

/** Why a payer gets no reminder. */
export const LeftOut = defineEnum({
  nothingDue: ['nothing_due', '督促する未入金がない'],
  death: ['death', '死亡による保留'],
  held: ['held', '督促を保留中'],
  promised: ['promised', '入金約束あり'],
  tooSoon: ['too_soon', '前回の督促から間がない'],
  onPlan: ['on_plan', '分割払い中'],
  cardComing: ['card_coming', 'カード決済の予定あり'],
  unconfirmed: ['unconfirmed', '前回の督促状の出力が未確認'],
  tooSmall: ['too_small', '最低金額に満たない'],
  finished: ['finished', '最後の段階まで送付済み'],
  unmatched: ['unmatched', '入金済みの可能性あり'],
  filesBehind: ['files_behind', '入金の取込待ち'],
  noAddress: ['no_address', '住所が未登録'],
  returned: ['returned', '郵便が返送された住所'],
  noProvider: ['no_provider', 'SMSの送信設定がない'],
  noMobile: ['no_mobile', '宛先の携帯番号が未登録'],
  noMailer: ['no_mailer', 'メールの送信設定がない'],
  noMailAddress: ['no_mail_address', '確認済みのメールアドレスがない'],
});
export type LeftOut = ValueOf<typeof LeftOut>;

export const HoldState = defineEnum({
  held: ['held', '保留中'],
  free: ['free', '保留なし'],
});

export const PromiseState = defineEnum({
  waiting: ['waiting', '入金待ち'],
  kept: ['kept', '入金済'],
  late: ['late', '遅れて入金'],
  broken: ['broken', '不履行'],
  withdrawn: ['withdrawn', '取消'],
});
export type PromiseState = ValueOf<typeof PromiseState>;

export const PlanState = defineEnum({
  kept: ['kept', '履行中'],
  broken: ['broken', '不履行'],
  done: ['done', '完了'],
  writtenOff: ['written_off', '貸倒で終了'],
  withdrawn: ['withdrawn', '取消'],
});
export type PlanState = ValueOf<typeof PlanState>;

/** What became of a reminder. */
export const Delivery = defineEnum({
  issued: ['issued', '発行済み'],
  unconfirmed: ['unconfirmed', '出力未確認'],
  lost: ['lost', '未出力'],
  waiting: ['waiting', '送信待ち'],
  sent: ['sent', '送信済み'],
  arrived: ['arrived', '到着確認済み'],
  failed: ['failed', '送信失敗'],
  withdrawn: ['withdrawn', '送信取消'],
  /** Discarded after a restore, since the server that was backed up may have sent it. */
  unknown: ['unknown', '送信結果不明'],
});
export type Delivery = ValueOf<typeof Delivery>;

export const QueueState = defineEnum({
  planned: ['planned', '送る予定'],
  toPrint: ['to_print', '印刷待ち'],
  kept: ['kept', '見合わせ中'],
});
export type QueueState = ValueOf<typeof QueueState>;

export const LetterForm = defineEnum({
  pdf: ['pdf', 'PDF'],
  csv: ['csv', '発送代行用のCSV'],
});
export type LetterForm = ValueOf<typeof LetterForm>;

export const LetterFileState = defineEnum({
  unconfirmed: ['unconfirmed', '出力未確認'],
  output: ['output', '出力済み'],
  lost: ['lost', '未出力'],
});
export type LetterFileState = ValueOf<typeof LetterFileState>;
