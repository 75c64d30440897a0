import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import type { OwnInvoice } from '@shared/api/families/personal-bills';
import { PaymentType } from '@shared/enums/billing';
import { formatInvoiceNumber, formatLongDate, formatYen } from '@shared/japanese/format';
import { TRAITS } from '@shared/rules/payment-traits';
import { Answers } from '../../ui/answers';
import { Panel } from '../../ui/family-page';
import { Note } from '../../ui/note';
import { CardButton } from '../parts/debts';
import { LinkButton } from '@renderer/ui/links';
import { familyPath } from '@shared/screens/family-screens';
import { couldNotCharge, willBeCharged } from '@shared/wording/invoices';

export function HowToPay({ invoice }: { invoice: OwnInvoice }): ReactElement {
  const { id, number, total, due, pay_by, debit_failure, card_on, card_failure, bank_account } = invoice;
  if (invoice.instalment !== null) {
    const { due_on, remaining } = invoice.instalment;
    return (
      <Panel title="お支払い方法：分割払い">
        <Typography>
          次回は、{formatLongDate(due_on)}までに{formatYen(remaining)}
          です。お届けした「分割払いのご案内」のとおりに、お支払いください。
        </Typography>
      </Panel>
    );
  }
  return (
    <Panel title={`お支払い方法：${PaymentType.labelOf(pay_by)}`}>
      {debit_failure !== null && (
        <Note severity="warning">口座からの引き落としができませんでした（{debit_failure}）。</Note>
      )}
      {card_failure !== null && <Note severity="warning">{couldNotCharge(card_failure)}</Note>}
      <Typography>{card_on === null ? TRAITS[pay_by].words.personalPage : willBeCharged(card_on)}</Typography>
      {TRAITS[pay_by].needsPaper && due < total && (
        <Note severity="warning">
          お支払いの残りは{formatYen(due)}
          です。金額の違う払込票は使わず、請求書を保存し直して印刷するか、お電話ください。
        </Note>
      )}
      {TRAITS[pay_by].byTransfer && (
        <Answers
          items={{
            お振込先: bank_account ?? 'お電話でおたずねください',
            お名前の前に入れる番号: formatInvoiceNumber(number),
          }}
        />
      )}
      {card_on === null && <CardButton invoiceId={id} instead={pay_by !== PaymentType.card} />}
      {(card_on ?? card_failure) !== null && (
        <LinkButton to={familyPath('users.card')}>登録のカードを見る・変える</LinkButton>
      )}
    </Panel>
  );
}
