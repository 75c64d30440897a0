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

export const ReminderStage = defineEnum({
  none: [0, '未督促'],
  first: [1, '1回目'],
  second: [2, '2回目'],
  final: [3, '最終'],
});
export type ReminderStage = ValueOf<typeof ReminderStage>;
export type SentStage = Exclude<ReminderStage, 0>;

export const ReminderChannel = defineEnum({
  letter: ['letter', '書面'],
  sms: ['sms', 'SMS'],
});
export type ReminderChannel = ValueOf<typeof ReminderChannel>;

/** Why a payer gets no reminder. */
export const LeftOut = defineEnum({
  nothingDue: ['nothing_due', '督促する未入金がない'],
  death: ['death', '死亡による保留'],
  held: ['held', '督促を保留中'],
  promised: ['promised', '入金約束あり'],
  tooSoon: ['too_soon', '前回の督促から間がない'],
  noAddress: ['no_address', '住所が未登録'],
  returned: ['returned', '郵便が返送された住所'],
  noProvider: ['no_provider', 'SMSの送信設定がない'],
  noMobile: ['no_mobile', '宛先の携帯番号が未登録'],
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
