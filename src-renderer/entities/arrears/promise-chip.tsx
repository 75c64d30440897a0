import type { ReactElement } from 'react';
import { PromiseState } from '@shared/enums/arrears';
import { StatusChip, type Tone } from '@renderer/ui/status-chip';

const TONES: Record<PromiseState, Tone> = {
  waiting: 'info',
  kept: 'success',
  late: 'warning',
  broken: 'error',
  withdrawn: 'neutral',
};

export function PromiseChip({ state }: { state: PromiseState }): ReactElement {
  return <StatusChip label={PromiseState.labelOf(state)} tone={TONES[state]} />;
}
