import type { ReactElement } from 'react';
import { ProcessStatus, ServiceState } from '@shared/enums/contracts';
import { StatusChip, type Tone } from '../../ui/status-chip';

const SERVICE_TONES: Record<ServiceState, Tone> = { upcoming: 'info', running: 'success', ended: 'neutral' };

/** Until a contract is accepted, how its application stands matters more than its dates. */
export function ContractStatus({
  contract,
}: {
  contract: { process_status: ProcessStatus; service_state: ServiceState };
}): ReactElement {
  const { process_status, service_state } = contract;
  if (process_status === ProcessStatus.accepted)
    return <StatusChip label={ServiceState.labelOf(service_state)} tone={SERVICE_TONES[service_state]} />;
  return (
    <StatusChip
      label={ProcessStatus.labelOf(process_status)}
      tone={process_status === ProcessStatus.cancelled ? 'error' : 'warning'}
    />
  );
}
