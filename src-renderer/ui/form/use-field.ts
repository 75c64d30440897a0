import { useEffect, type ReactNode, type Ref } from 'react';
import { useController } from 'react-hook-form';
import type { Field } from './use-api-form';

export interface InputProps {
  field: Field;
  label: string;
  required?: boolean;
  /** Shown under the input until an error takes its place. */
  help?: ReactNode;
  autoFocus?: boolean;
  disabled?: boolean;
  /** Columns of the six in a `Fields` grid. */
  span?: 1 | 2 | 3 | 4 | 5 | 6;
}

export interface BoundField {
  value: unknown;
  text: string;
  setValue: (value: unknown) => void;
  /** For a MUI TextField, which ties label, help and error to the input. */
  wrapper: Pick<InputProps, 'label' | 'required' | 'autoFocus' | 'disabled'> & {
    name: string;
    inputRef: Ref<HTMLInputElement>;
    error: boolean;
    helperText: ReactNode;
    sx: object;
  };
}

export function spanning(span = 6): object {
  return { gridColumn: { xs: 'span 6', sm: `span ${span}` } };
}

/** The one way that an input joins a form. */
export function useField({
  field: { form, name },
  help,
  span,
  label,
  required,
  autoFocus,
  disabled,
}: InputProps): BoundField {
  const { field, fieldState } = useController({ control: form.hook.control, name });
  const { shown, hidden } = form;
  useEffect(() => {
    shown.add(name);
    hidden.delete(name);
    return () => {
      shown.delete(name);
      hidden.add(name);
    };
  }, [shown, hidden, name]);

  const value: unknown = field.value;
  const { error } = fieldState;
  return {
    value,
    text: typeof value === 'string' || typeof value === 'number' ? String(value) : '',
    setValue: field.onChange,
    wrapper: {
      label,
      required,
      autoFocus,
      disabled,
      name,
      inputRef: field.ref,
      error: Boolean(error),
      helperText: error?.message ?? help,
      sx: spanning(span),
    },
  };
}
