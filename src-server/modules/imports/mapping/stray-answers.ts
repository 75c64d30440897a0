// A mistyped option must not pass for an answer: the sheet or column that it was meant to leave out would be read.
import type { Answer, SheetReading } from '@shared/api/imports/mappings';
import { headingKey } from './heading-words';
import { placeName } from './headings';
import { columnKey } from './saved-mappings';

/** The faults of the answers that name no file, and so were typed. */
export function strayAnswers(
  answers: readonly Answer[],
  sheets: readonly SheetReading[],
  sheetNames: ReadonlySet<string | null>,
): string[] {
  const names = new Set(
    sheets.flatMap(({ columns }) => columns.flatMap(({ name }, at) => [columnKey(name), placeName(at)])),
  );
  const fields = new Set(sheets.flatMap((sheet) => sheet.fields.map(({ heading }) => headingKey(heading))));
  const given = new Set(
    sheets.flatMap((sheet) =>
      sheet.fields.flatMap(({ heading, value }) => (value === null ? [] : headingKey(heading))),
    ),
  );
  const isField = (name: string): boolean => fields.has(headingKey(name));
  return answers
    .filter(({ file }) => file === undefined)
    .flatMap(({ sheet, columns = {}, values = {} }) => [
      ...(sheet === undefined || sheetNames.has(sheet) ? [] : [`「${sheet}」というシートはありません`]),
      ...Object.entries(columns).flatMap(([name, field]) => {
        if (!names.has(columnKey(name))) return `「${name}」という列はありません`;
        return field === null || isField(field) ? [] : `「${field}」という項目はありません`;
      }),
      ...Object.entries(values).flatMap(([field, value]) => {
        if (!isField(field)) return `「${field}」という項目はありません`;
        return value === '' || given.has(headingKey(field))
          ? []
          : `「${field}」には列があります。同じ値にするなら、その列を読み込まないことにしてください`;
      }),
    ]);
}
