import type { ReactElement } from 'react';
import { Navigate } from 'react-router-dom';
import { LinkButton } from '@renderer/ui/links';
import { familyPath } from '@shared/screens/family-screens';
import { HOME } from '../ui/back';
import { Note } from '../ui/note';
import { ApplicationSteps } from './application/application-steps';
import { stagesOf } from './step-page';
import { nextPath, useAdvance, useProgress } from './use-entry';

export default function ContractScreen(): ReactElement {
  const { entry, customer, user } = useProgress();
  const advance = useAdvance();
  const { contractor, relationship, admitted, ward_id, room, running_no } = entry;
  if (entry.next !== 'contract' || !customer || !user || !contractor || !relationship)
    return <Navigate to={nextPath(entry)} replace />;
  return (
    <ApplicationSteps
      keptAs={`application ${customer.id} ${user.id}`}
      stages={stagesOf(entry)}
      {...{ customer, user, contractor, relationship }}
      defaults={admitted ?? { start_on: customer.as_of }}
      place={admitted ?? { ward_id, room }}
      startIsFixed={admitted !== null}
      userAt={familyPath('entry.input')}
      contractorAt={familyPath('entry.contractor.input', { id: user.id })}
      notice={
        running_no !== null && (
          <>
            <Note severity="warning">
              {user.name} 様のお申込み（番号 {running_no}
              ）は、すでに承っております。同じ期間のお申込みは、重ねてお受けできません。
            </Note>
            <LinkButton to={HOME.to} variant="outlined">
              マイページで内容を見る
            </LinkButton>
          </>
        )
      }
      onApplied={() => advance(familyPath('entry.complete'), { replace: true })}
    />
  );
}
