import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { recordDeath } from '@shared/api/stays/deaths';
import type { Person } from '@shared/api/people/persons';
import { doubtAboutDate } from '@shared/rules/far-dates';
import { dateInJapan } from '@shared/japanese/calendar';
import { confirm } from '../../ui/confirm';
import { DateInput, typedDate } from '../../ui/form/date-input';
import { Fields } from '../../ui/form/form';
import { FormDialog } from '../../ui/form/form-dialog';
import { useApiForm, useValues } from '../../ui/form/use-api-form';
import { DeathEffect } from './death-effect';

interface DeathDialogProps {
  person: Person;
  onClose: () => void;
}

/** A slip of the year would call off every stay. */
async function confirmDate(typed: unknown): Promise<boolean> {
  const date = typedDate(typed);
  const doubt = date && doubtAboutDate(date, dateInJapan(new Date()));
  return !doubt || confirm({ title: '日付は合っていますか？', body: doubt, action: 'この日付で記録' });
}

export function DeathDialog({ person, onClose }: DeathDialogProps): ReactElement {
  const { id, version, name, died_on } = person;
  const form = useApiForm(recordDeath, {
    defaults: { id, version, died_on: died_on ?? '' },
    confirm: (values) => confirmDate(values.died_on),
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
        さんの利用は死亡日で終了します。利用者または契約者になっている契約は、支払者を確認するまで、口座振替・郵送・督促を保留します。
      </Typography>
      <Fields>
        <DateInput field={form.field('died_on')} label="死亡日" required autoFocus span={3} />
      </Fields>
      <DeathEffect id={id} died_on={typedDate(useValues(form).died_on) ?? undefined} />
    </FormDialog>
  );
}
