import type { ReactElement } from 'react';
import { Facts } from '@renderer/ui/facts';
import { FormDialog } from '@renderer/ui/form/form-dialog';
import { PickerInput, TextInput } from '@renderer/ui/form/inputs';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { assignStorePayment, setStorePaymentAside, type StorePayment } from '@shared/api/collection/store';
import { formatDate, formatYen } from '@shared/japanese/format';
import { payerSource } from '@renderer/entities/payer/payer-source';

interface DialogProps {
  payment: StorePayment;
  onClose: () => void;
}

function PaymentFacts({ paid_on, paid_at, chain_name, amount, barcode }: StorePayment): ReactElement {
  return (
    <Facts
      items={{
        収納: `${formatDate(paid_on)} ${paid_at}　${chain_name}`,
        金額: formatYen(amount),
        バーコード: barcode,
      }}
    />
  );
}

export function AssignDialog({ payment, onClose }: DialogProps): ReactElement {
  const form = useApiForm(assignStorePayment, {
    defaults: { id: payment.id },
    success: ({ message }) => message,
    onSaved: onClose,
  });
  return (
    <FormDialog form={form} title="請求先を選んで入金にする" action="入金を登録" onClose={onClose}>
      <PaymentFacts {...payment} />
      <PickerInput
        field={form.field('payer_id')}
        label="請求先"
        source={payerSource}
        help="古い請求から順に充てます"
        required
        autoFocus
      />
    </FormDialog>
  );
}

export function SetAsideDialog({ payment, onClose }: DialogProps): ReactElement {
  const form = useApiForm(setStorePaymentAside, {
    defaults: { id: payment.id, reason: '当社の請求ではないため' },
    success: ({ message }) => message,
    onSaved: onClose,
  });
  return (
    <FormDialog form={form} title="対象外にする" action="対象外にする" onClose={onClose}>
      <PaymentFacts {...payment} />
      <TextInput
        field={form.field('reason')}
        label="理由"
        help="入金にはなりません。後から要確認に戻せます"
        required
        autoFocus
      />
    </FormDialog>
  );
}
