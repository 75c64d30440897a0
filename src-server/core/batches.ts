export const BATCH_SIZE = 500;

/** Walks a table by an ascending key. `after` gives the next rows, so memory stays flat however many there are. */
export async function* inBatches<Row>(
  after: (key: number) => Promise<Row[]>,
  keyOf: (row: Row) => number,
): AsyncGenerator<Row[]> {
  let rows = await after(0);
  for (let last = rows.at(-1); last !== undefined; last = rows.at(-1)) {
    yield rows;
    rows = await after(keyOf(last));
  }
}
