import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { familyPath } from '@shared/family-screens';
import { StepPage } from '../entry/step-page';
import { UserReview } from '../entry/user-review';
import { ADDING } from './adding';

export default function ConfirmScreen(): ReactElement {
  const navigate = useNavigate();
  return (
    <StepPage steps={ADDING.steps} step="user">
      <UserReview
        keptAs={ADDING.keptAs}
        proved={null}
        typedAt={familyPath('users.input')}
        onSaved={async (hash) => navigate(familyPath('users.auth.input', { hash }))}
      />
    </StepPage>
  );
}
