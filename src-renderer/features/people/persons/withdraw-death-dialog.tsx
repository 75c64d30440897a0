import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { DeathEffect } from '@renderer/entities/person/death-effect';
import { Fields } from '@renderer/ui/form/form';
import { FormDialog } from '@renderer/ui/form/form-dialog';
import { TextInput } from '@renderer/ui/form/inputs';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { withdrawDeath } from '@shared/api/stays/deaths';
import type { Person } from '@shared/api/people/persons';

export function WithdrawDeathDialog({
  person: { id, version },
  onClose,
}: {
  person: Person;
  onClose: () => void;
}): ReactElement {
  const form = useApiForm(withdrawDeath, {
    defaults: { id, version },
    success: '死亡の記録を取り消しました',
    onSaved: onClose,
  });
  return (
    <FormDialog form={form} title="死亡の記録を取消" action="取り消す" destructive onClose={onClose}>
      <Typography variant="body2">
        請求の保留を解除し、死亡日で終了した契約を元に戻します。停止した口座振替は、契約の画面で再開してください。
      </Typography>
      <DeathEffect id={id} died_on={null} />
      <Fields>
        <TextInput field={form.field('reason')} label="理由" required autoFocus />
      </Fields>
    </FormDialog>
  );
}
