import { Typography } from '@mui/material';
import { useEffect, type ReactElement } from 'react';
import { writeOffArrears, type Standing } from '@shared/api/collection/arrears';
import { holdReminders, recordPromise } from '@shared/api/collection/deferrals';
import { PromiseState } from '@shared/enums/arrears';
import { formatNumber, formatYen } from '@shared/japanese/format';
import { DateInput } from '@renderer/ui/form/date-input';
import { Fields } from '@renderer/ui/form/form';
import { FormDialog } from '@renderer/ui/form/form-dialog';
import { TextInput, YenInput } from '@renderer/ui/form/inputs';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { payerName } from '../payer/names';

interface DialogProps {
  payer: Standing;
  onClose: () => void;
}

export function PromiseDialog({ payer, onClose }: DialogProps): ReactElement {
  const due = payer.ages.overdue + payer.ages.early;
  const form = useApiForm(recordPromise, {
    defaults: {
      id: payer.id,
      promised_on: '',
      amount: formatNumber(due > 0 ? due : payer.balance),
      note: '',
    },
    success: '入金約束を登録しました。',
    onSaved: onClose,
  });
  return (
    <FormDialog form={form} title="入金約束の登録" action="登録する" onClose={onClose}>
      <Typography variant="body2">
        {payerName(payer)}の残高は{formatYen(payer.balance)}です。入金を待つ間は督促しません。
        {payer.promise?.state === PromiseState.waiting && 'いまの約束は取り消されます。'}
      </Typography>
      <Fields>
        <DateInput field={form.field('promised_on')} label="約束日" required autoFocus span={3} />
        <YenInput field={form.field('amount')} label="約束額" required span={3} />
        <TextInput field={form.field('note')} label="メモ" />
      </Fields>
    </FormDialog>
  );
}

export function HoldDialog({ payer, onClose }: DialogProps): ReactElement {
  const form = useApiForm(holdReminders, {
    defaults: { id: payer.id, reason: '', until_on: '' },
    success: '督促を保留しました。',
    onSaved: onClose,
  });
  return (
    <FormDialog form={form} title="督促の保留" action="保留する" onClose={onClose}>
      <Typography variant="body2">
        {payerName(payer)}への督促を止めます。請求書と口座振替は止まりません。
      </Typography>
      <Fields>
        <TextInput field={form.field('reason')} label="理由" required autoFocus />
        <DateInput field={form.field('until_on')} label="保留の期限" span={3} help="空欄なら解除するまで" />
      </Fields>
    </FormDialog>
  );
}

export function WriteOffDialog({ payer, onClose }: DialogProps): ReactElement {
  const form = useApiForm(writeOffArrears, {
    defaults: { id: payer.id, amount: payer.overdue_amount, reason: '' },
    success: '貸倒を登録しました。',
    onSaved: onClose,
  });
  // After a refusal the row is read again, and the amount sent must stay the one shown.
  const { hook } = form;
  useEffect(() => hook.setValue('amount', payer.overdue_amount), [hook, payer.overdue_amount]);
  return (
    <FormDialog destructive form={form} title="貸倒の登録" action="貸倒にする" onClose={onClose}>
      <Typography variant="body2">
        {payerName(payer)}の期限を過ぎた{formatYen(payer.overdue_amount)}
        を、すべて貸倒にします。あとで入金があれば、その分の貸倒は取り消されます。
      </Typography>
      <Fields>
        <TextInput field={form.field('reason')} label="理由" required autoFocus />
      </Fields>
    </FormDialog>
  );
}
