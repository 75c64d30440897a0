import { Box } from '@mui/material';
import { memo, useMemo, type ReactElement } from 'react';
import { TextLink } from '@renderer/ui/links';
import type { Sheet } from '@shared/api/stays/distributions';
import { sum } from '@shared/kit/collections';
import { MenuKind } from '@shared/enums/billing';
import { formatYen } from '@shared/japanese/format';
import { pathTo } from '@shared/screens/screens';
import {
  keyOf,
  openCells,
  storedIn,
  withEntry,
  withPlanned,
  type Entries,
  type SheetMenu,
  type SheetRow,
} from './entries';
import { moveByKey } from './grid-keys';
import { GRID_STYLE } from './grid-style';
import { PlanName, Stepper } from './stepper';
import type { Editing } from './use-entries';

interface GridColumn {
  label: string;
  note?: string;
  menus: SheetMenu[];
}

const PLANS = '基本プラン';

/** A user has one base plan, so the plans share a column. What is sold by the piece comes last. */
function columnsOf(menus: readonly SheetMenu[]): GridColumn[] {
  const plans = menus.filter(({ kind, piece_price }) => kind === MenuKind.base && piece_price === null);
  const others = menus
    .filter((menu) => !plans.includes(menu))
    .sort((a, b) => Number(a.piece_price !== null) - Number(b.piece_price !== null))
    .map((menu) => ({
      label: menu.name,
      note: menu.piece_price === null ? undefined : `${formatYen(menu.piece_price)}／${menu.unit ?? '個'}`,
      menus: [menu],
    }));
  return plans.length === 0 ? others : [{ label: PLANS, menus: plans }, ...others];
}

const cellsIn = ({ cells }: SheetRow, { menus }: GridColumn): SheetRow['cells'] =>
  cells.filter(({ menu_id }) => menus.some(({ id }) => id === menu_id));

type GridProps = { sheet: Sheet } & Pick<Editing, 'entries' | 'setEntries'>;

export function SheetGrid({ sheet, entries, setEntries }: GridProps): ReactElement {
  const columns = useMemo(() => columnsOf(sheet.menus), [sheet.menus]);
  const totalOf = (column: GridColumn): number =>
    sum(sheet.rows, (row) =>
      sum(
        cellsIn(row, column),
        (cell) => (entries[keyOf(row, cell)] ?? storedIn(cell)).quantity + cell.fixed,
      ),
    );

  return (
    <Box tabIndex={0} role="group" aria-label="配布表" sx={GRID_STYLE}>
      <fieldset role="none" disabled={sheet.date > sheet.today}>
        <table aria-label="配布表" onKeyDown={moveByKey}>
          <thead>
            <tr>
              <th scope="col">部屋・利用者</th>
              {columns.map(({ label, note }, index) => (
                <th key={index} scope="col">
                  {label}
                  {note && <div className="note">{note}</div>}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {sheet.rows.map((row) => (
              <GridRow key={row.contract_id} {...{ sheet, row, columns, entries, setEntries }} />
            ))}
          </tbody>
          <tfoot>
            <tr>
              <th scope="row">合計（{sheet.rows.length}人）</th>
              {columns.map((column, index) => (
                <td key={index}>{totalOf(column)}</td>
              ))}
            </tr>
          </tfoot>
        </table>
      </fieldset>
    </Box>
  );
}

type RowProps = GridProps & { row: SheetRow; columns: readonly GridColumn[] };

function Row({ sheet, row, columns, entries, setEntries }: RowProps): ReactElement {
  const { user_id, user_name, room, remark, moved_away } = row;
  // The plans share a column, so the row names its own.
  const [plan, ...others] = columns
    .filter(({ label }) => label === PLANS)
    .flatMap(({ menus }) => menus.filter(({ id }) => row.cells.some(({ menu_id }) => menu_id === id)));
  return (
    <tr>
      <th scope="row">
        <div className="who">
          <div>
            <div className="note">{[room, remark].filter(Boolean).join('・')}</div>
            {moved_away ? (
              user_name
            ) : (
              <TextLink
                to={pathTo('distributionHistory', { id: user_id })}
                tabIndex={-1}
                sx={{ fontWeight: 600 }}
              >
                {user_name}
              </TextLink>
            )}
            {plan && others.length === 0 && <PlanName menu={plan} />}
          </div>
          {row.cells.some(({ planned }) => planned > 0) && (
            <button
              type="button"
              aria-label={`${user_name}を予定どおりに入力`}
              disabled={openCells(entries, row).length === 0}
              onClick={() => setEntries((current) => withPlanned(current, sheet, [row]))}
            >
              予定
              <br />
              どおり
            </button>
          )}
        </div>
      </th>
      {columns.map((column, index) => (
        <td key={index}>
          {column.menus.flatMap((menu) => {
            const cell = row.cells.find(({ menu_id }) => menu_id === menu.id);
            if (!cell) return [];
            if (moved_away) return <div key={menu.id}>{cell.quantity + cell.fixed}</div>;
            return (
              <Stepper
                key={menu.id}
                {...{ menu, cell }}
                userName={user_name}
                named={cellsIn(row, column).length > 1}
                entry={entries[keyOf(row, cell)]}
                onChange={(values) => setEntries((current) => withEntry(current, sheet, row, cell, values))}
              />
            );
          })}
        </td>
      ))}
    </tr>
  );
}

const sameFor = (row: SheetRow, a: Entries, b: Entries): boolean =>
  row.cells.every((cell) => a[keyOf(row, cell)] === b[keyOf(row, cell)]);

/** A tap draws one row again, and not the ward. */
const GridRow = memo(Row, (was, is) => was.sheet === is.sheet && sameFor(is.row, was.entries, is.entries));
