import { sum } from '@shared/kit/collections';
import { count, percentile, report, seconds, secondsFor, times } from '../support/figures';
import { insertFinishedRows, readFinishedRows } from '../support/finished-rows';
import { withDb, type Lab } from '../support/lab';
import { closePath, withServer } from '../support/server';

export function timeClose(database: string, month?: string): Promise<{ time: number; megabytes: number }> {
  return withServer(database, async (server) => {
    const clerk = await server.signIn();
    const time = await secondsFor(() => clerk(closePath(month), {}));
    return { time, megabytes: server.megabytes('peak') };
  });
}

/** Times a close against the least that any close must do: insert its finished rows. */
async function round(lab: Lab): Promise<Record<'ratio' | 'growth' | 'megabytes', number>> {
  const small = await timeClose(await lab.operator(10_000));
  const closed = await lab.operator(100_000);
  const { time, megabytes } = await timeClose(closed);
  const rows = await withDb(closed, readFinishedRows);
  const insert = await withDb(await lab.operator(100_000), (db) =>
    secondsFor(() => insertFinishedRows(db, rows)),
  );
  const inserted = count(sum(rows, (each) => each.count));
  report(
    `10,000: ${seconds(small.time)}. 100,000: ${seconds(time)}. Inserting its ${inserted} rows: ${seconds(insert)}`,
  );
  return { ratio: time / insert, growth: time / small.time, megabytes };
}

/** A shared machine's speed drifts by a fifth within minutes, so each ratio is the median of three rounds. */
export async function close(lab: Lab): Promise<void> {
  const rounds = [await round(lab), await round(lab), await round(lab)];
  const median = (figure: 'ratio' | 'growth'): number =>
    percentile(
      rounds.map((each) => each[figure]),
      0.5,
    );
  const peak = Math.max(...rounds.map(({ megabytes }) => megabytes));
  report(`close against insert ${times(median('ratio'))}`, median('ratio') <= 2);
  report(`growth ${times(median('growth'))}`, median('growth') <= 12);
  report(`server's peak memory ${count(peak)} MB`, peak < 500);
}
