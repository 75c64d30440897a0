import { Alert, Box, Button, Stack, type ButtonProps } from '@mui/material';
import type { ReactElement, ReactNode, SyntheticEvent } from 'react';
import { keepImeKeys } from '../ime';
import type { FormState } from './use-api-form';

interface FormProps {
  form: FormState;
  children: ReactNode;
}

export function formEvents(form: FormState): object {
  return {
    noValidate: true,
    onKeyDownCapture: keepImeKeys,
    onSubmit(event: SyntheticEvent): void {
      event.preventDefault();
      // React bubbles through portals, and a dialog's form may sit inside a page's.
      event.stopPropagation();
      void form.submit();
    },
  };
}

function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'center' });
}

export function Failures({ form }: { form: FormState }): ReactElement | null {
  if (form.failures.length === 0) return null;
  return (
    <Alert severity="error" ref={reveal} sx={{ whiteSpace: 'pre-line' }}>
      {form.failures.join('\n')}
    </Alert>
  );
}

export function Form({ form, children }: FormProps): ReactElement {
  return (
    <Stack component="form" spacing={2} useFlexGap {...formEvents(form)}>
      <Failures form={form} />
      {children}
    </Stack>
  );
}

/** Lays inputs out in six columns, or one on a phone. */
export function Fields({ children }: { children: ReactNode }): ReactElement {
  return (
    <Box
      sx={{
        display: 'grid',
        gridTemplateColumns: 'repeat(6, minmax(0, 1fr))',
        gap: 2,
        alignItems: 'start',
        pt: 0.75,
      }}
    >
      {children}
    </Box>
  );
}

export function SubmitButton(props: ButtonProps): ReactElement {
  return <Button type="submit" variant="contained" {...props} />;
}
