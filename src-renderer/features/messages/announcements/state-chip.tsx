import type { ReactElement } from 'react';
import { StatusChip, type Tone } from '@renderer/ui/status-chip';
import { AnnouncementState } from '@shared/enums/announcements';

const TONES: Record<AnnouncementState, Tone> = {
  draft: 'warning',
  scheduled: 'info',
  published: 'success',
  expired: 'neutral',
  withdrawn: 'neutral',
};

export function StateChip({ state }: { state: AnnouncementState }): ReactElement {
  return <StatusChip label={AnnouncementState.labelOf(state)} tone={TONES[state]} />;
}
