// A statement that is a table. Each row is known by its shape: a transaction has a date and an amount.
import { groupBy, present } from '@shared/collections';
import type { IsoDate } from '@shared/japanese/calendar';
import { formatYen } from '@shared/japanese/format';
import { Unreadable, type RawRow } from '../../../adapters/files/format';
import type { Notice } from '../../receivables/payment-file';
import { plainOf } from '../bank-words';
import { isEntry, type Point } from './balances';
import { Columns, isBlank, parseBankDate, textOf, yenIn } from './columns';
import { fieldsUnder, headingKey, lackedBy, STATEMENT_FIELDS, type Fields } from './fields';
import { moneyIn, readEntry, type Entry } from './read-entry';
import { settle, type Statement } from './settle';
import { totalsOf } from './totals';
import { carryIn, isTotalLabel, sideIn, undoingIn } from './words';

/** The rows under one row of headings. */
interface Section {
  columns: Columns;
  points: { account: string | null; point: Point }[];
  totals: RawRow[];
}

const AMOUNTS = ['deposit', 'signed', 'amount', 'withdrawal'] as const;
const ACCOUNT = /(?:口座(?:番号)?|(?:普通|当座)(?:預金)?)[\s:)]*(\d[\d-]{2,})(?![\d*])/g;

const textsOf = ({ cells }: RawRow): string[] =>
  cells.map((cell) => textOf(cell)).filter((text) => !isBlank(text));
const keyOf = (cells: RawRow['cells']): string =>
  cells
    .map((cell) => headingKey(cell))
    .filter(Boolean)
    .join();

/** The account that a row outside the table names, beside a label or under one. */
function accountIn(row: RawRow, above: RawRow | undefined): string | undefined {
  const under = plainOf(
    textOf(row.cells[above?.cells.findIndex((cell) => headingKey(cell) === '口座番号') ?? -1]),
  );
  if (/^\d[\d-]+$/.test(under)) return under;
  return Array.from(plainOf(textsOf(row).join(' ')).matchAll(ACCOUNT)).at(-1)?.[1];
}

function sectionUnder(fields: Fields, heading: RawRow | undefined, today: IsoDate): Section {
  const lacked = lackedBy(fields).map((field) => STATEMENT_FIELDS[field].heading);
  if (lacked.length > 0) {
    const names = lacked.map((name) =>
      name === '振込依頼人名' ? '「振込依頼人名」か「摘要」' : `「${name}」`,
    );
    throw new Unreadable(`銀行の明細に${names.join('、')}の列がありません`, heading?.line, lacked[0]);
  }
  return { columns: new Columns(fields, heading?.cells ?? [], today), points: [], totals: [] };
}

/** A total covers the rows since the last one, a day, a month, an account, a page or the whole file. */
function checkTotals({ columns, points, totals }: Section, all: readonly Entry[]): void {
  const own = points.map(({ point }) => point).filter(isEntry);
  for (const row of totals) {
    const texts = textsOf(row);
    const label = texts.find(isTotalLabel) ?? '';
    const numbers = texts.flatMap((text) => yenIn(text) ?? []);
    const field = AMOUNTS.find((each) => each !== 'withdrawal' && yenIn(columns.text(row, each)) !== null);
    const alone = sideIn(label) === 'in' && numbers.length === 1 ? numbers[0] : null;
    const given = field ? yenIn(columns.text(row, field)) : alone;
    if (given === null || given === undefined || label.endsWith('件数') || sideIn(label) === 'out') continue;

    const above = own.filter((entry) => entry.row.line < row.line);
    const last = above.at(-1);
    const start = totals.findLast(({ line }) => line < (last?.row.line ?? 0))?.line ?? 0;
    const spans = [
      last ? above.filter((entry) => entry.row.line > start) : own,
      above.filter(({ on }) => on === last?.on),
      above.filter(({ on }) => on.slice(0, 7) === last?.on.slice(0, 7)),
      above.filter(({ account }) => account === last?.account),
      all.filter((entry) => entry.row.line < row.line),
      own,
      all,
    ];
    const fits = (span: readonly Entry[]): boolean => {
      const [ins, outs] = [totalsOf(span, 'in'), totalsOf(span, 'out')];
      // One column may hold both sides, which a sum then nets or adds.
      const mixed = [ins[0].yen - outs[0].yen, ins[0].yen + outs[0].yen, outs[0].yen, -outs[0].yen];
      if (field !== 'deposit' && mixed.includes(given)) return true;
      return ins.some(({ yen }) => yen === given || (yen !== 0 && numbers.includes(yen)));
    };
    if (spans.some((span, at) => (at === 0 || span.length > 0) && fits(span))) continue;
    const computed = formatYen(totalsOf(present(spans[0]), 'in')[0].yen);
    const message = `入金の合計が明細と合いません（記載 ${formatYen(given)}、計算 ${computed}）`;
    throw columns.fault(row, field ?? 'deposit', label ? message : `日付のない行です。${message}`);
  }
}

/** The last row lacks the balance that every other has, so its amount may be cut short as well. */
function checkEnd({ columns, points }: Section, end: RawRow | undefined): void {
  const [last, ...others] = points.map(({ point }) => point).reverse();
  if (!end || last?.row !== end || others.length === 0 || others.some(({ balance }) => balance === null))
    return;
  if (end.cells.length <= columns.fields.indexOf('balance'))
    throw columns.fault(end, 'balance', '列が足りません。ファイルが途中で切れていないか確認してください');
}

export function readTable(
  rows: readonly RawRow[],
  headingLine: number | null,
  fields: Fields,
  today: IsoDate,
): Statement[] {
  const heading = rows.find(({ line }) => line === headingLine);
  let section = sectionUnder(fields, heading, today);
  const sections = [section];
  const notices: Notice[] = [];
  const amountAt = fields.indexOf('amount');
  const isSigned = rows.some(
    (row) => (yenIn(textOf(row.cells[amountAt])) ?? 0) < 0 && !textsOf(row).some(isUndoingOrTotal),
  );
  let account: string | null = null;
  let day = '';

  for (const [index, row] of rows.entries()) {
    const { columns } = section;
    const on = columns.date(row);
    const isAbove = row.line <= (headingLine ?? 0);
    if (isAbove || !on.ok) {
      const again = heading && keyOf(row.cells) === keyOf(heading.cells) ? fields : fieldsUnder(row.cells);
      if (again && !isAbove) sections.push((section = sectionUnder(again, row, today)));
      const named = again || columns.has('account') ? undefined : accountIn(row, rows[index - 1]);
      account = named ?? account;
      if (isAbove || again || named) continue;
    }

    const texts = textsOf(row);
    const figures = AMOUNTS.flatMap((field) => yenIn(columns.text(row, field)) ?? []);
    const balance = yenIn(columns.text(row, 'balance'));
    const edge = texts.flatMap((text) => carryIn(text) ?? [])[0];
    if (columns.has('account') && on.ok) account = columns.texts(row, 'account').join('-') || account;
    if (on.ok) day = on.value;

    if (edge && (!on.ok || figures.every((yen) => yen === 0 || yen === (balance ?? yen)))) {
      const owner = columns.texts(row, 'account').join('-') || account;
      if (balance !== null) section.points.push({ account: owner, point: { row, on: day, balance, edge } });
    } else if (texts.some(isTotalLabel) && (!on.ok || (balance === null && isBareTotal(row, columns)))) {
      section.totals.push(row);
    } else if (on.ok) {
      const money = moneyIn(row, columns);
      const point = money && { ...readEntry(row, columns, on.value, money, isSigned), account };
      if (point) section.points.push({ account, point });
      else if (balance !== null && columns.has('withdrawal'))
        section.points.push({ account, point: { row, on: day, balance, edge: 'either' } });
      // Without a column for them, withdrawals all look blank.
      if (!money && figures.length === 0 && AMOUNTS.slice(1).some((field) => columns.has(field)))
        notices.push({ line: row.line, message: '入金額も出金額も空欄のため、この行は取り込みません' });
    } else if (figures.some((yen) => yen !== 0)) {
      const isBareSum =
        columns.dateText(row) === '' && texts.every((text) => /^[^\p{L}]+[円件]?$/u.test(text));
      if (!isBareSum) throw columns.fault(row, 'date', on.error);
      section.totals.push(row);
    } else if (texts.length > 2 && texts.some((text) => parseBankDate(text, today).ok) && texts.some(yenIn)) {
      notices.push({ line: row.line, message: '日付と金額がそれぞれの列にないため、この行は取り込みません' });
    }
  }
  checkEnd(section, rows.at(-1));

  const omitted = new Set(
    rows.filter(({ line }, at) => line > (rows[at - 1]?.line ?? line) + 1).map(({ line }) => line),
  );
  const statements = sections.flatMap(({ columns, points }) =>
    Array.from(groupBy(points, (each) => each.account).values(), (run) =>
      settle(
        run.map(({ point }) => point),
        columns,
        omitted,
      ),
    ),
  );
  const all = sections.flatMap(({ points }) => points.map(({ point }) => point).filter(isEntry));
  for (const each of sections) checkTotals(each, all);
  return [{ transfers: [], notices }, ...statements];
}

const isUndoingOrTotal = (text: string): boolean => isTotalLabel(text) || undoingIn(text) !== null;

/** A total that has a date says nothing else: no kind, no number and no other name. 計 alone could be a surname. */
function isBareTotal(row: RawRow, columns: Columns): boolean {
  return (['name', 'description', 'kind', 'reference'] as const)
    .flatMap((field) => columns.texts(row, field))
    .every((text) => text !== '計' && isTotalLabel(text));
}
