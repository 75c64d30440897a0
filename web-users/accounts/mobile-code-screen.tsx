import type { ReactElement } from 'react';
import { Navigate, useNavigate, useSearchParams } from 'react-router-dom';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { changeMobile } from '@shared/api/families/accounts';
import { familyPath } from '@shared/screens/family-screens';
import { CodeForm } from '../ui/code-form';
import { FamilyPage } from '../ui/family-page';

const START = familyPath('users.mobile-change');

export default function MobileCodeScreen(): ReactElement {
  const navigate = useNavigate();
  const token = useSearchParams()[0].get('token') ?? '';
  const form = useApiForm(changeMobile, {
    defaults: { token },
    unguarded: true,
    success: ({ message }) => message,
    onSaved: () => navigate(familyPath('users.index'), { replace: true }),
  });
  if (token === '') return <Navigate to={START} replace />;
  return (
    <FamilyPage>
      <CodeForm token={token} form={form} restartAt={START} />
    </FamilyPage>
  );
}
