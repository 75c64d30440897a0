import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import type { OwnInvoice } from '@shared/api/personal-bills';
import { PaymentType } from '@shared/enums/billing';
import { formatInvoiceNumber, formatYen } from '@shared/japanese/format';
import { Answers } from '../../ui/answers';
import { Panel } from '../../ui/family-page';
import { Note } from '../../ui/note';
import { CardButton } from '../parts/debts';

const BY_TRANSFER = '下の口座へお振り込みください。';

const ADVICE: Record<PaymentType, string> = {
  [PaymentType.store]:
    '請求書に付いている払込票を、コンビニのレジにお出しください。お手元にないときは、請求書を印刷するか、お電話ください。',
  [PaymentType.debit]: 'ご登録の口座から引き落とします。お手続きはいりません。口座の残高をお確かめください。',
  [PaymentType.card]: '自動では引き落とされません。ご請求のたびに、この画面からお支払いください。',
  [PaymentType.transfer]: BY_TRANSFER,
  [PaymentType.consolidated]: BY_TRANSFER,
  [PaymentType.cash]: '請求書をお持ちのうえ、現金でお支払いください。',
};

export function HowToPay({
  invoice: { id, number, total, due, pay_by, debit_failure, bank_account },
}: {
  invoice: OwnInvoice;
}): ReactElement {
  return (
    <Panel title={`お支払い方法：${PaymentType.labelOf(pay_by)}`}>
      {debit_failure !== null && (
        <Note severity="warning">口座からの引き落としができませんでした（{debit_failure}）。</Note>
      )}
      <Typography>{ADVICE[pay_by]}</Typography>
      {pay_by === PaymentType.store && due < total && (
        <Note severity="warning">
          お支払いの残りは{formatYen(due)}
          です。金額の違う払込票は使わず、請求書を保存し直して印刷するか、お電話ください。
        </Note>
      )}
      {ADVICE[pay_by] === BY_TRANSFER && (
        <Answers
          items={{
            お振込先: bank_account ?? 'お電話でおたずねください',
            お名前の前に入れる番号: formatInvoiceNumber(number),
          }}
        />
      )}
      <CardButton invoiceId={id} instead={pay_by !== PaymentType.card} />
    </Panel>
  );
}
