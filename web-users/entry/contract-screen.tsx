import type { ReactElement } from 'react';
import { Navigate } from 'react-router-dom';
import { familyPath } from '@shared/family-screens';
import { ApplicationSteps } from './application/application-steps';
import { stagesOf } from './step-page';
import { nextPath, useAdvance, useProgress } from './use-entry';

export default function ContractScreen(): ReactElement {
  const { entry, customer, user } = useProgress();
  const advance = useAdvance();
  const { contractor, relationship, admitted, ward_id, room } = entry;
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
      onApplied={() => advance(familyPath('entry.complete'), { replace: true })}
    />
  );
}
