import { defineEnum, type ValueOf } from './define';

export const CommissionKind = defineEnum({
  percent: ['percent', '売上（税抜）に対する割合'],
  perDay: ['per_day', '基本プランの利用1人1日あたり'],
  none: ['none', '手数料なし'],
});
export type CommissionKind = ValueOf<typeof CommissionKind>;
