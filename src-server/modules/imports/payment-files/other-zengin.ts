import { Unreadable } from '../../../adapters/files/format';
import { zenginTypeOf } from '../../../adapters/zengin/records';
import type { PaymentFileKind } from '@server/modules/billing/ledger/payment-file';

const TYPES: Record<string, string> = {
  '11': '給与振込',
  '12': '賞与振込',
  '21': '総合振込',
};

/** Any 全銀 file that no other kind took. It is refused by name. */
export const otherZengin: PaymentFileKind = {
  label: '全銀ファイル',
  recognises: (bytes) => zenginTypeOf(bytes) !== null,
  takeIn(_ctx, bytes) {
    const type = zenginTypeOf(bytes) ?? '';
    throw new Unreadable(
      `${TYPES[type] ?? '全銀形式'}（種別 ${type}）のファイルです。取り込めるのは、口座振替の結果（種別 91）、振込入金通知（種別 01）、入出金取引明細（種別 03）です`,
      1,
    );
  },
};
