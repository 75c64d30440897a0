import type { ReactElement } from 'react';
import type { DeepPartial } from 'react-hook-form';
import type { Input } from '@shared/api/kit/endpoint';
import { recordPayment } from '@shared/api/billing/ledger';
import { PaymentMethod } from '@shared/enums/billing';
import { DateInput } from '@renderer/ui/form/date-input';
import { CheckboxInput, SelectInput, TextInput, YenInput } from '@renderer/ui/form/inputs';
import { useValues, type ApiForm } from '@renderer/ui/form/use-api-form';
import { useDatedForm } from '@renderer/ui/form/use-dated-form';
import { standing } from './names';

interface PaymentInputsProps {
  form: ApiForm<typeof recordPayment>;
  autoFocus?: boolean;
}

export function usePaymentForm(
  defaults: DeepPartial<Input<typeof recordPayment>>,
  onSaved: () => void,
): ApiForm<typeof recordPayment> {
  const form: ApiForm<typeof recordPayment> = useDatedForm(recordPayment, {
    defaults,
    success: ({ data }) => `入金を登録しました。${standing(data.balance)}`,
    onSaved,
    // The question appears only once a bank's file has been found to have paid the like.
    onRefused: ({ errors }) => errors.is_separate && form.set('is_separate', false),
  });
  return form;
}

/** A payment entered by hand, apart from whose it is. */
export function PaymentInputs({ form, autoFocus }: PaymentInputsProps): ReactElement {
  const { field } = form;
  const asked = useValues(form).is_separate !== undefined;
  return (
    <>
      <YenInput field={field('amount')} label="入金額" required autoFocus={autoFocus} span={2} />
      <DateInput field={field('paid_on')} label="入金日" required recent span={2} />
      <SelectInput
        field={field('method')}
        label="入金方法"
        required
        span={2}
        options={PaymentMethod.options}
      />
      <TextInput field={field('note')} label="備考" />
      {asked && (
        <CheckboxInput field={field('is_separate')} label="消込済みの振込とは別の入金として登録する" />
      )}
    </>
  );
}
