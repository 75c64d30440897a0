import type { ReactElement } from 'react';
import { Navigate, useNavigate, useSearchParams } from 'react-router-dom';
import { familyPath } from '@shared/screens/family-screens';
import { CodeStep } from '../entry/code-step';
import { forgetTyped } from '../entry/kept';
import { BY_POSTER, StepPage } from '../entry/step-page';

export default function CodeScreen(): ReactElement {
  const hash = useSearchParams()[0].get('hash');
  const navigate = useNavigate();
  const typedAt = familyPath('users.input');
  if (!hash) return <Navigate to={typedAt} replace />;

  async function finish(): Promise<void> {
    await navigate(familyPath('users.auth.complete'), { replace: true });
    forgetTyped();
  }
  return (
    <StepPage stages={BY_POSTER} step="code">
      <CodeStep token={hash} restartAt={typedAt} onProved={finish} />
    </StepPage>
  );
}
