import { Button } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { PaymentType } from '@shared/enums/billing';
import { dateInJapan } from '@shared/japanese/calendar';
import { PaymentInputs, usePaymentForm } from '@renderer/entities/payer/payment-inputs';
import { Fields } from '@renderer/ui/form/form';
import { FormDialog } from '@renderer/ui/form/form-dialog';
import { PickerInput } from '@renderer/ui/form/inputs';
import { payerSource } from '@renderer/entities/payer/payer-source';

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
  const form = usePaymentForm({ amount: '', paid_on: today, method: PaymentType.cash, note: '' }, onClose);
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
        <PaymentInputs form={form} />
      </Fields>
    </FormDialog>
  );
}
