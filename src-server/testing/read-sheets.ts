import { readFiles } from '../modules/imports/files/read-files';
import { KINDS } from '../modules/imports/kinds/all-kinds';
import { Report } from '../modules/imports/report';

/** Reads files with no database, and gives the report with their rows. */
export async function readWith(given, ...files) {
  const report = new Report();
  const known = {
    answers: [],
    takesMoney: true,
    basis: 'inclusive',
    saved: new Map(),
    menuWords: new Set(['d']),
  };
  const { inputs } = await readFiles({ ...known, ...given, report, progress: () => undefined }, files, KINDS);
  return { ...report.summary(), rows: [...inputs.values()].flatMap(({ rows }) => rows) };
}

export const read = (...files) => readWith({}, ...files);
