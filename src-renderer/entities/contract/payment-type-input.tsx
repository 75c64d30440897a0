import { useEffect, type ReactElement } from 'react';
import { useWatch } from 'react-hook-form';
import { getPaymentTypes } from '@shared/api/office/company';
import { useApi } from '../../platform/queries';
import { SelectInput } from '../../ui/form/inputs';
import type { InputProps } from '../../ui/form/use-field';
import type { SelectOptions } from '../../ui/select';

/** Of `options`, those that the company has set up, and the one that a stored contract has. */
export function PaymentTypeInput({
  options,
  ...props
}: InputProps & { options: SelectOptions }): ReactElement {
  const { form, name } = props.field;
  const working = useApi(getPaymentTypes, {}, { quiet: true }).data?.data;
  const value: unknown = useWatch({ control: form.hook.control, name });
  const { defaultValues } = form.hook.formState;
  const stored: unknown = defaultValues?.id === undefined ? undefined : defaultValues[name];
  const offered = options.filter(
    (option) => option.value === stored || (working?.some((type) => type === option.value) ?? true),
  );

  // A new contract's default may be one that is not set up.
  const instead =
    working && value !== stored && !working.some((type) => type === value) ? offered[0]?.value : undefined;
  useEffect(() => {
    if (instead !== undefined) form.hook.setValue(name, instead);
  }, [form.hook, name, instead]);
  return <SelectInput {...props} options={offered} />;
}
