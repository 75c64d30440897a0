import type { ReactElement } from 'react';
import { StatusChip, type Tone } from '@renderer/ui/status-chip';
import { EndState } from '@shared/enums/reception';

const TONES: Record<EndState, Tone> = { waiting: 'warning', confirmed: 'neutral', open: 'success' };

export function EndChip({ state }: { state: EndState }): ReactElement {
  return <StatusChip label={EndState.labelOf(state)} tone={TONES[state]} />;
}
