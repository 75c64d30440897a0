import { stringify } from 'csv-stringify/sync';
import { importFiles } from '../modules/imports/import-files';
import type { Stage } from './stage';

/** Values by heading. */
export type Rows = Record<string, string | number | null | undefined>[];

/** Sends rows through the real importer, as files of these names. */
export async function importRows(stage: Stage, sheets: Record<string, Rows>): Promise<void> {
  const files = Object.entries(sheets)
    .filter(([, rows]) => rows.length > 0)
    .map(([name, rows]) => ({ name: `${name}.csv`, bytes: Buffer.from(stringify(rows, { header: true })) }));
  if (files.length > 0) await stage.call(importFiles, { files });
}
