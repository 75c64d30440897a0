import { monthOf } from '@shared/japanese/calendar';
import { closeMonth } from '../../modules/billing/closing/close-month';
import type { Script } from '../stage';

/** Three months, each closed the day after its confirmation day. Last month is left for the visitor. */
export const closes: Script = (stage) =>
  [-4, -3, -2].map((month) => ({
    on: stage.on(month + 1, 6),
    play: () => stage.call(closeMonth, { month: monthOf(stage.on(month, 1)) }),
  }));
