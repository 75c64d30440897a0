import type { ReactElement } from 'react';
import { ChargeReason, ChargeStatus } from '@shared/enums/card';
import { StatusChip, type Tone } from '@renderer/ui/status-chip';

const TONES: Record<ChargeStatus, Tone> = {
  announced: 'info',
  paid: 'success',
  failed: 'error',
  dropped: 'neutral',
};

export function ChargeState({
  status,
  reason,
}: {
  status: ChargeStatus;
  reason: ChargeReason | null;
}): ReactElement {
  return (
    <>
      <StatusChip label={ChargeStatus.labelOf(status)} tone={TONES[status]} />{' '}
      {reason && ChargeReason.labelOf(reason)}
    </>
  );
}
