import type { ReactElement } from 'react';
import { updatePerson, type Person } from '@shared/api/people/persons';
import { Fields } from '../../ui/form/form';
import { FormDialog } from '../../ui/form/form-dialog';
import { useApiForm } from '../../ui/form/use-api-form';
import { PersonInputs } from './person-inputs';

export function PersonDialog({
  title,
  person,
  onClose,
}: {
  title: string;
  person: Person;
  onClose: () => void;
}): ReactElement {
  const form = useApiForm(updatePerson, {
    defaults: { ...person, kana: person.kana ?? '' },
    success: '保存しました',
    onSaved: onClose,
  });
  return (
    <FormDialog form={form} title={title} action="保存" onClose={onClose}>
      <Fields>
        <PersonInputs
          mobileHelp="変更するとマイページは閉じ、新しい番号で登録し直していただきます"
          field={form.field}
          autoFocus
        />
      </Fields>
    </FormDialog>
  );
}
