import { Button } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { recordPayment } from '@shared/api/ledger';
import { PaymentMethod, PaymentType } from '@shared/enums/billing';
import { dateInJapan } from '@shared/japanese/calendar';
import { formatYen } from '@shared/japanese/format';
import { DateInput } from '@renderer/ui/form/date-input';
import { Fields } from '@renderer/ui/form/form';
import { FormDialog } from '@renderer/ui/form/form-dialog';
import { PickerInput, SelectInput, TextInput, YenInput } from '@renderer/ui/form/inputs';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { payerSource } from './payers';

export function EnterPaymentButton(): ReactElement {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button variant="outlined" onClick={() => setOpen(true)}>
        入金を手入力
      </Button>
      {open && <PaymentDialog onClose={() => setOpen(false)} />}
    </>
  );
}

function PaymentDialog({ onClose }: { onClose: () => void }): ReactElement {
  const [today] = useState(() => dateInJapan(new Date()));
  const form = useApiForm(recordPayment, {
    defaults: { amount: '', paid_on: today, method: PaymentType.cash, note: '' },
    success: ({ data: { balance } }) =>
      `入金を登録しました。${balance < 0 ? '預り金' : '残高'}は${formatYen(Math.abs(balance))}です。`,
    onSaved: onClose,
  });
  return (
    <FormDialog form={form} title="入金の登録" action="登録する" onClose={onClose}>
      <Fields>
        <PickerInput
          field={form.field('payer_id')}
          source={payerSource}
          label="請求先"
          required
          autoFocus
          help="古い請求から順に充当します"
        />
        <YenInput field={form.field('amount')} label="入金額" required span={2} />
        <DateInput field={form.field('paid_on')} label="入金日" required span={2} />
        <SelectInput
          field={form.field('method')}
          label="入金方法"
          required
          span={2}
          options={PaymentMethod.options}
        />
        <TextInput field={form.field('note')} label="備考" />
      </Fields>
    </FormDialog>
  );
}
