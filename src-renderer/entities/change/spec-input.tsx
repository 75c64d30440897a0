import { useEffect, type ReactElement } from 'react';
import { useWatch } from 'react-hook-form';
import { SelectInput } from '@renderer/ui/form/inputs';
import type { InputProps } from '@renderer/ui/form/use-field';
import type { SelectOptions } from '@renderer/ui/select';

/** The size of a menu that has sizes. Choosing another menu drops a size that it does not have. */
export function SpecInput({
  field,
  options,
  ...rest
}: Pick<InputProps, 'field' | 'span' | 'required'> & { options: SelectOptions }): ReactElement | null {
  const {
    form: { hook },
    name,
  } = field;
  const chosen: unknown = useWatch({ control: hook.control, name });
  const stray = typeof chosen === 'number' && !options.some(({ value }) => value === chosen);
  useEffect(() => {
    if (stray) hook.setValue(name, null);
  }, [stray, hook, name]);
  return options.length === 0 ? null : <SelectInput field={field} label="規格" options={options} {...rest} />;
}
