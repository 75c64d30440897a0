import type { ReactElement } from 'react';
import { useNavigate, useParams, useSearchParams } from 'react-router-dom';
import { familyPath } from '@shared/screens/family-screens';
import { CodeSignIn } from './code-sign-in';

/** The code of a new account or a forgotten password. Both go on to choose a password. */
export default function RegisterScreen(): ReactElement {
  const { token = '' } = useParams();
  const navigate = useNavigate();
  const [query] = useSearchParams();
  return (
    <CodeSignIn
      token={token}
      restartAt={familyPath(query.get('for') === 'reset' ? 'forgotPassword' : 'account.create')}
      onSignedIn={() => navigate(familyPath('users.changepassword'), { replace: true })}
    />
  );
}
