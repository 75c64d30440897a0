import type { LeftOut } from '@shared/enums/arrears';

/** Why a payer gets no reminder now. */
export interface Obstacle {
  reason: LeftOut;
  detail: string | null;
}

export const because = (reason: LeftOut, detail: string | null = null): Obstacle => ({ reason, detail });
