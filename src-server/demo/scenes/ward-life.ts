import { ExclusionReason } from '@shared/enums/contracts';
import { addDays } from '@shared/japanese/calendar';
import type { Stay } from '../cast/types';
import type { Script, Stage } from '../stage';
import { isEntered } from './entries';

/** What import files cannot say: moves between wards, and absences that have not ended. */
export const wardLife: Script = (stage) =>
  stage.stays.map((stay) => ({ on: stage.today, play: () => record(stage, stay) }));

async function record(stage: Stage, stay: Stay): Promise<void> {
  const { db, today } = stage;
  const { move, absences = [] } = stay;
  if (!isEntered(stage, stay)) return;

  if (move && move.on <= today) {
    const { customer_id } = await stage.contractOf(stay);
    const ward = await db
      .selectFrom('wards')
      .select('id')
      .where('customer_id', '=', customer_id)
      .where('name', '=', move.ward)
      .executeTakeFirstOrThrow();
    await stage.change(stay, { kind: 'move', start_on: move.on, ward_id: ward.id, room: move.room });
  }
  for (const { start_on, end_on, reason } of absences) {
    if (start_on > today || (end_on !== null && end_on <= today)) continue;
    await stage.change(
      stay,
      reason === ExclusionReason.absence
        ? { kind: 'absence', departed_on: addDays(start_on, -1) }
        : { kind: 'exclude', start_on, reason },
      { reason: '病棟からの電話連絡' },
    );
  }
}
