// When an entry may replace what a cell of the hand-out sheet holds. The screen and the server judge alike.
import type { SheetCell } from '../api/stays/distributions';

export type Handed = Pick<SheetCell, 'quantity' | 'spec_id'>;
export type Recorded = Handed & Pick<SheetCell, 'received' | 'stamp'>;

/** The same figure has the same stamp, whoever made it. A size counts only for what is handed besides received goods. */
export function stampOf({ quantity, spec_id }: Handed, received: number): string {
  return `${quantity}:${(quantity > received ? spec_id : null) ?? ''}`;
}

/** Whether the cell is neither as the entry found it, nor as a save of its own left it. */
export function clashes(
  cell: Recorded,
  entry: Pick<SheetCell, 'stamp'> & { unanswered?: readonly string[] },
): boolean {
  return cell.stamp !== entry.stamp && !entry.unanswered?.includes(stampOf(cell, cell.received));
}
