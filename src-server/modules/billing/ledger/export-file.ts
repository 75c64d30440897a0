import type { Download } from '@shared/api/kit/endpoint';
import { csvOf, type CsvColumns } from '@server/core/csv';

async function* jsonOf(batches: AsyncIterable<readonly object[]>): AsyncGenerator<string> {
  let separator = '\n';
  yield '[';
  for await (const rows of batches) {
    yield separator + rows.map((row) => JSON.stringify(row)).join(',\n');
    separator = ',\n';
  }
  yield '\n]\n';
}

/** The rows whole as a JSON array, or the given columns of them as CSV. No batch may be empty. */
export function exportFile<Row extends object>(
  name: string,
  json: boolean,
  columns: CsvColumns<Row>,
  batches: AsyncIterable<readonly Row[]>,
): Download {
  return json
    ? { filename: `${name}.json`, body: jsonOf(batches) }
    : { filename: `${name}.csv`, body: csvOf(columns, batches) };
}
