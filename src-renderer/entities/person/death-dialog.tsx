import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { recordDeath } from '@shared/api/deaths';
import type { Person } from '@shared/api/people';
import type { IsoDate } from '@shared/japanese/calendar';
import { DateInput } from '../../ui/form/date-input';
import { Fields } from '../../ui/form/form';
import { FormDialog } from '../../ui/form/form-dialog';
import { useApiForm } from '../../ui/form/use-api-form';

interface DeathDialogProps {
  person: Person;
  /** The likely date, such as the end of a stay. */
  on?: IsoDate | null;
  onClose: () => void;
}

export function DeathDialog({ person, on, onClose }: DeathDialogProps): ReactElement {
  const { id, version, name, died_on } = person;
  const form = useApiForm(recordDeath, {
    defaults: { id, version, died_on: died_on ?? on ?? '' },
    success: '記録しました',
    onSaved: onClose,
  });
  return (
    <FormDialog
      form={form}
      title={died_on === null ? '死亡を記録' : '死亡日を訂正'}
      action="記録"
      onClose={onClose}
    >
      <Typography variant="body2">
        {name}{' '}
        さんが利用者または契約者になっている契約は、支払者を確認するまで、口座振替・郵送・督促を保留します。契約は自動では終了しません。
      </Typography>
      <Fields>
        <DateInput field={form.field('died_on')} label="死亡日" required autoFocus span={3} />
      </Fields>
    </FormDialog>
  );
}
