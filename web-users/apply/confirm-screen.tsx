import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { familyPath } from '@shared/screens/family-screens';
import { BY_POSTER, StepPage } from '../entry/step-page';
import { UserReview } from '../entry/user-review';
import { ADDED_USER } from './adding';

export default function ConfirmScreen(): ReactElement {
  const navigate = useNavigate();
  return (
    <StepPage stages={BY_POSTER} step="user">
      <UserReview
        keptAs={ADDED_USER}
        proved={null}
        typedAt={familyPath('users.input')}
        onSaved={async (hash) => navigate(familyPath('users.auth.input', { hash }))}
      />
    </StepPage>
  );
}
