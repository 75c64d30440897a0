import { count, report, seconds, secondsFor, times } from '../support/figures';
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
export async function close(lab: Lab): Promise<void> {
  const small = await timeClose(await lab.operator(10_000));
  const closed = await lab.operator(100_000);
  const large = await timeClose(closed);
  const rows = await withDb(closed, readFinishedRows);
  const insert = await withDb(await lab.operator(100_000), (db) =>
    secondsFor(() => insertFinishedRows(db, rows)),
  );

  report(rows.map((each) => `${count(each.count)} ${each.table}`).join(', '));
  const [ratio, growth] = [large.time / insert, large.time / small.time];
  report(`100,000: close ${seconds(large.time)}, insert ${seconds(insert)}, ${times(ratio)}`, ratio <= 2);
  report(`server's peak memory ${count(large.megabytes)} MB`, large.megabytes < 500);
  report(`10,000: ${seconds(small.time)}, so growth is ${times(growth)}`, growth <= 12);
}
