// What has been typed into a sheet and not yet saved.
import type { Sheet, SheetCell } from '@shared/api/stays/distributions';
import { sum } from '@shared/kit/collections';
import { stampOf, type Handed } from '@shared/rules/sheet-cell';

export type SheetRow = Sheet['rows'][number];
export type SheetMenu = Sheet['menus'][number];

export interface Entry extends Handed {
  contract_id: number;
  menu_id: number;
  /** The cell's stamp when the entry was begun. It stays, however the sheet changes underneath. */
  stamp: string | null;
  /** The stamps of what has been sent for it with no answer, and so may be in the cell by now. */
  unanswered?: string[];
  /** Names the entry in a message, even once its row has gone. */
  label: string;
}

/** By `keyOf`. */
export type Entries = Readonly<Record<string, Entry>>;

export const keyOf = ({ contract_id }: { contract_id: number }, { menu_id }: { menu_id: number }): string =>
  `${contract_id}-${menu_id}`;

export function without(entries: Entries, dropped: readonly Entry[]): Entries {
  const keys = new Set(dropped.map((entry) => keyOf(entry, entry)));
  return Object.fromEntries(Object.entries(entries).filter(([key]) => !keys.has(key)));
}

/** A figure that waits for head office stands in the cell, so that it can be changed or taken back. */
export function storedIn({ quantity, requested, spec_id }: SheetCell): Handed {
  return { quantity: requested ?? quantity, spec_id };
}

export function withEntry(
  entries: Entries,
  { menus }: Sheet,
  row: SheetRow,
  cell: SheetCell,
  values: Partial<Handed>,
): Entries {
  const key = keyOf(row, cell);
  const stored = storedIn(cell);
  const label = `${row.user_name} ${menus.find(({ id }) => id === cell.menu_id)?.name ?? ''}`;
  const begun: Entry = entries[key] ?? {
    contract_id: row.contract_id,
    menu_id: cell.menu_id,
    stamp: cell.stamp,
    label,
    ...stored,
  };
  const entry = { ...begun, ...values };
  const unchanged =
    !entry.unanswered?.length && stampOf(entry, cell.received) === stampOf(stored, cell.received);
  return unchanged ? without(entries, [entry]) : { ...entries, [key]: entry };
}

/** The cells that the contract calls for and that nobody has filled. */
export function openCells(entries: Entries, row: SheetRow): SheetCell[] {
  return row.cells.filter(
    (cell) =>
      !row.moved_away && cell.planned > cell.fixed && cell.quantity === 0 && !(keyOf(row, cell) in entries),
  );
}

export function withPlanned(entries: Entries, sheet: Sheet, rows: readonly SheetRow[]): Entries {
  let filled = entries;
  for (const row of rows)
    for (const cell of openCells(entries, row))
      filled = withEntry(filled, sheet, row, cell, { quantity: cell.planned - cell.fixed });
  return filled;
}

export function cellOf({ rows }: Sheet, { contract_id, menu_id }: Entry): SheetCell | undefined {
  return rows
    .find((row) => row.contract_id === contract_id && !row.moved_away)
    ?.cells.find((cell) => cell.menu_id === menu_id);
}

export function piecePriceOf({ menus }: Sheet, { menu_id }: Entry): number | null {
  return menus.find(({ id }) => id === menu_id)?.piece_price ?? null;
}

/** What saving would add to the users' charges, as priced. */
export function chargeOf(sheet: Sheet, entries: readonly Entry[]): number {
  return sum(
    entries,
    (entry) => (piecePriceOf(sheet, entry) ?? 0) * (entry.quantity - (cellOf(sheet, entry)?.quantity ?? 0)),
  );
}
