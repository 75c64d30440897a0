import { unique } from '@shared/kit/collections';
import { describeFields } from '../modules/office/action-log/describe-fields';
import { subjectOf } from '../modules/office/action-log/record-names';

/** The fields and tables in a database's action log that it could not put into Japanese. */
export async function unnamedInLog(db) {
  const unnamed = [];
  const reader = { nameOf: () => '', onUnnamed: (field) => unnamed.push(field) };
  for (const row of await db.selectFrom('audit_log').selectAll().execute()) {
    describeFields(row.subject_table, row, reader);
    if (row.subject_table && !subjectOf(row.subject_table, 0, reader.nameOf)) unnamed.push(row.subject_table);
  }
  return unique(unnamed);
}
