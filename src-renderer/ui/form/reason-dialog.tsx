import { Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import type { Endpoint } from '@shared/api/kit/endpoint';
import type { reverseEntry } from '@shared/api/billing/ledger';
import { Fields } from './form';
import { FormDialog } from './form-dialog';
import { TextInput } from './inputs';
import { useApiForm } from './use-api-form';

interface ReasonDialogProps {
  /** Any call that takes an id and a reason. */
  endpoint: Endpoint<typeof reverseEntry.input>;
  id: number;
  title: string;
  action: string;
  success: string;
  onSaved?: () => void;
  onClose: () => void;
  /** What will happen. */
  children: ReactNode;
}

export function ReasonDialog({
  endpoint,
  id,
  success,
  onSaved,
  children,
  ...dialog
}: ReasonDialogProps): ReactElement {
  const form = useApiForm(endpoint, {
    defaults: { id, reason: '' },
    success,
    onSaved() {
      dialog.onClose();
      onSaved?.();
    },
  });
  return (
    <FormDialog form={form} {...dialog}>
      <Typography variant="body2">{children}</Typography>
      <Fields>
        <TextInput field={form.field('reason')} label="理由" required autoFocus />
      </Fields>
    </FormDialog>
  );
}
