import type { ReactElement } from 'react';
import { useNavigate, useParams } from 'react-router-dom';
import { useWantedPath } from '@renderer/entities/login/wanted-path';
import { FAMILY_LOGIN, familyPath } from '@shared/screens/family-screens';
import { CodeSignIn } from './code-sign-in';

export default function CodeLoginScreen(): ReactElement {
  const { token = '' } = useParams();
  const navigate = useNavigate();
  const wanted = useWantedPath() ?? familyPath('users.index');
  return (
    <CodeSignIn
      token={token}
      restartAt={FAMILY_LOGIN}
      onSignedIn={() => navigate(wanted, { replace: true })}
    />
  );
}
