import type { ReactElement } from 'react';
import { Navigate, useParams } from 'react-router-dom';
import { entryPathOf } from '@shared/rules/entry-code';
import { familyPath } from '@shared/screens/family-screens';
import { CodeStep } from './code-step';
import { typedIn } from './kept';
import { StepPage, stagesOf } from './step-page';
import { useAdvance, useProgress } from './use-entry';

export default function CodeScreen(): ReactElement {
  const { hash = '' } = useParams();
  const { entry, customer } = useProgress();
  const advance = useAdvance();
  const proved = familyPath('entry.auth.complete');
  if (entry.proved) return <Navigate to={proved} replace />;
  return (
    <StepPage stages={stagesOf(entry)} step="code" customer={customer}>
      <CodeStep
        token={hash}
        restartAt={entry.by_link ? entryPathOf(String(typedIn('link')?.token)) : familyPath('entry.input')}
        onProved={() => advance(proved, { replace: true })}
      />
    </StepPage>
  );
}
