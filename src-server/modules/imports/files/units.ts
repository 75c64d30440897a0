// Amounts with tax where ours have none, or in thousands, look like any others. Only the words around them tell.
import { TaxBasis } from '@shared/enums/billing';
import type { RawRow } from '../../../adapters/files/format';
import type { Shape } from '../kinds/kind';
import type { Layout } from '../mapping/layout';
import { taxBasisIn } from '../mapping/propose';
import { quoted } from './cell-values';

const THOUSANDS = /(?:単位.?|[(（])[千万]円/;

/** Checks the headings. Give the result each row, and it checks the titles, the notes and the unread cells. */
export function watchUnits(
  basis: TaxBasis,
  { columns, line }: Layout,
  shape: Shape,
  fault: (column: string, message: string) => void,
): (row: RawRow) => void {
  const ours = basis === TaxBasis.inclusive ? '税込' : '税抜';
  const advice = `この項目は${ours}で扱います。${ours}の金額の列にしてください`;
  const isOther = (text: string): boolean => (taxBasisIn(text) ?? basis) !== basis;
  const fields = Object.values(shape.columns);
  const amount = fields.find(({ parse }) => parse.isYen);
  const own = columns.filter(({ field }) => field === amount?.heading);
  if (amount?.taxed) for (const { name } of own) if (isOther(name)) fault(name, advice);

  let name = own[0]?.name;
  return (row) => {
    if (name === undefined || row.line === line) return;
    const isAside = row.line < line || row.cells.filter(Boolean).length <= 2;
    const said = row.cells.filter((_, at) => isAside || !(columns[at]?.field ?? columns[at]?.chosen));
    const scale = said.find((text = '') => THOUSANDS.test(text) && !/[(（]円/.test(name ?? ''));
    const tax = amount?.taxed && !taxBasisIn(name) ? said.find((text = '') => isOther(text)) : undefined;
    const text = scale ?? tax;
    if (text === undefined) return;
    fault(
      name,
      `${row.line}行目に${quoted(text)}とあります。${scale ? '1円単位の金額にしてください' : advice}`,
    );
    name = undefined;
  };
}
