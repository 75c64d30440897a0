import { openSheets, rowsOf, tableOf } from '../adapters/files/open';

/** The rows of a file's first sheet, as the importer hands them on. */
export async function rowsIn(bytes) {
  const [sheet] = await openSheets(bytes);
  return rowsOf(await tableOf(sheet));
}
