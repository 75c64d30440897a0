import type { KeyboardEvent } from 'react';

const MOVES: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  Enter: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** Moves among a table's inputs as a spreadsheet does, passing over cells that have none. */
export function moveByKey(event: KeyboardEvent<HTMLTableElement>): void {
  const move = MOVES[event.key];
  const from = event.target instanceof HTMLInputElement ? event.target.closest('td') : null;
  if (!move || !from || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();

  const [down, across] = event.key === 'Enter' && event.shiftKey ? [-1, 0] : move;
  const row = from.closest('tr')?.rowIndex ?? 0;
  for (let step = 1; ; step++) {
    const cell = event.currentTarget.rows[row + down * step]?.cells[from.cellIndex + across * step];
    const input = cell?.querySelector('input');
    input?.focus();
    if (!cell || input) return;
  }
}
