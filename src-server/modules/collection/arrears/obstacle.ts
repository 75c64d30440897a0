import { LeftOut } from '@shared/enums/arrears';
import type { IsoDate } from '@shared/japanese/calendar';
import { formatDate } from '@shared/japanese/format';

/** Why a payer gets no reminder now. */
export interface Obstacle {
  reason: LeftOut;
  detail: string | null;
}

export const because = (reason: LeftOut, detail: string | null = null): Obstacle => ({ reason, detail });

export function becauseHeld({ reason, until_on }: { reason: string; until_on: IsoDate | null }): Obstacle {
  return because(LeftOut.held, until_on === null ? reason : `${reason}（${formatDate(until_on)}まで）`);
}
