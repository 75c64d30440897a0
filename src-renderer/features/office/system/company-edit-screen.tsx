import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { loadSession } from '@renderer/entities/login/login';
import { TextInput } from '@renderer/ui/form/inputs';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { renameCompany, type Company } from '@shared/api/office/companies';
import { pathTo } from '@shared/screens/screens';
import { CompanyForm, WithCompany } from './company-form';

export default function CompanyEditScreen(): ReactElement {
  return <WithCompany Edit={Rename} />;
}

function Rename({ id, version, name }: Company): ReactElement {
  const navigate = useNavigate();
  const back = pathTo('companies.show', { id });
  const form = useApiForm(renameCompany, {
    defaults: { id, version, name },
    success: '運営会社を保存しました',
    async onSaved() {
      await navigate(back);
      await loadSession();
    },
  });
  return (
    <CompanyForm title="運営会社の編集" form={form} action="保存" cancelTo={back}>
      <TextInput
        field={form.field('name')}
        label="名称"
        help="画面、SMS、メールに表示します。請求書の名称は請求元情報で変更します"
        required
        autoFocus
      />
    </CompanyForm>
  );
}
