import type { ReactElement } from 'react';
import { useMatch, useParams } from 'react-router-dom';
import { familyPath, familyScreens } from '@shared/screens/family-screens';
import { CodeSignIn } from '../accounts/code-sign-in';
import { resumePath, useAdvance, useProgress } from './use-entry';

/** The code of a returning family, or of one that goes on to set a password. */
export default function AccountCodeScreen(): ReactElement {
  const { token = '' } = useParams();
  const { entry } = useProgress();
  const advance = useAdvance();
  const returning = useMatch(familyScreens['entry.account.auth-login'].path) !== null;
  const typedAt = familyPath('entry.account.create', { for: returning ? 'login' : null });
  return (
    <CodeSignIn
      token={token}
      restartAt={typedAt}
      onSignedIn={() => advance(returning ? resumePath(entry) : typedAt, { replace: true })}
    />
  );
}
