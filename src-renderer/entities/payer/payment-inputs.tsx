import type { ReactElement, ReactNode } from 'react';
import type { recordPayment } from '@shared/api/ledger';
import { PaymentMethod } from '@shared/enums/billing';
import { DateInput } from '@renderer/ui/form/date-input';
import { SelectInput, TextInput, YenInput } from '@renderer/ui/form/inputs';
import type { ApiForm } from '@renderer/ui/form/use-api-form';

interface PaymentInputsProps {
  form: ApiForm<typeof recordPayment>;
  autoFocus?: boolean;
  amountHelp?: ReactNode;
}

/** A payment entered by hand, apart from whose it is. */
export function PaymentInputs({ form: { field }, autoFocus, amountHelp }: PaymentInputsProps): ReactElement {
  return (
    <>
      <YenInput
        field={field('amount')}
        label="入金額"
        required
        autoFocus={autoFocus}
        span={2}
        help={amountHelp}
      />
      <DateInput field={field('paid_on')} label="入金日" required recent span={2} />
      <SelectInput
        field={field('method')}
        label="入金方法"
        required
        span={2}
        options={PaymentMethod.options}
      />
      <TextInput field={field('note')} label="備考" />
    </>
  );
}
