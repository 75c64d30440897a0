import type { ReactElement } from 'react';
import { familyPath } from '@shared/screens/family-screens';
import { StepPage, stagesOf } from './step-page';
import { useAdvance, useProgress } from './use-entry';
import { UserReview } from './user-review';

export default function ConfirmScreen(): ReactElement {
  const { entry, customer } = useProgress();
  const advance = useAdvance();
  return (
    <StepPage stages={stagesOf(entry)} step="user" customer={customer}>
      <UserReview
        keptAs="user"
        customer={customer}
        proved={entry.proved ? entry.mobile : null}
        typedAt={familyPath('entry.input')}
        onSaved={(hash) => advance(hash === null ? undefined : familyPath('entry.auth.input', { hash }))}
      />
    </StepPage>
  );
}
