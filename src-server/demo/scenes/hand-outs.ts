import { addDays, type IsoDate } from '@shared/japanese/calendar';
import { getSheet } from '../../modules/stays/logistics/distributions/read-sheet';
import { saveSheet } from '../../modules/stays/logistics/distributions/save-sheet';
import type { Script } from '../stage';

const DONE_SO_FAR = 4;

/** The demo nurse's first ward: all of yesterday's round, and the first rooms of today's. */
export const handOuts: Script = (stage) => {
  async function round(date: IsoDate, users?: number): Promise<void> {
    const { customer_id } = await stage.contractOf(stage.stayOf('mother'));
    const sheet = (await stage.call(getSheet, { customer_id, date })).data;
    const entries = sheet.rows
      .slice(0, users)
      .flatMap(({ contract_id, cells }) =>
        cells
          .filter(({ planned }) => planned > 0)
          .map((cell) => ({ ...cell, contract_id, quantity: cell.planned })),
      );
    if (entries.length > 0) await stage.call(saveSheet, { date, entries }, stage.clerk);
  }
  return [
    { on: stage.today, play: () => round(addDays(stage.today, -1)) },
    { on: stage.today, play: () => round(stage.today, DONE_SO_FAR) },
  ];
};
