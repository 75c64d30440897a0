import type { ReactElement } from 'react';
import { StatusChip, type Tone } from '@renderer/ui/status-chip';
import type { ApplicationRow } from '@shared/api/families/applications';
import { ProcessStatus } from '@shared/enums/contracts';

const TONES: Record<ProcessStatus, Tone> = {
  [ProcessStatus.received]: 'warning',
  [ProcessStatus.inProgress]: 'info',
  [ProcessStatus.accepted]: 'success',
  [ProcessStatus.returned]: 'neutral',
  [ProcessStatus.cancelled]: 'error',
};

export function ApplicationChip({ application }: { application: ApplicationRow }): ReactElement {
  const { process_status, handler_name, contractor_name } = application;
  if (process_status === ProcessStatus.received && contractor_name === null)
    return <StatusChip label="契約者待ち" />;
  const label = [ProcessStatus.labelOf(process_status), handler_name].filter(Boolean).join('：');
  return <StatusChip label={label} tone={TONES[process_status]} />;
}
