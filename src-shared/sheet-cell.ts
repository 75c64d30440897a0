// When an entry may replace what a cell of the hand-out sheet holds. The screen and the server judge alike.
import type { SheetCell } from './api/distributions';

export type Handed = Pick<SheetCell, 'quantity' | 'spec_id'>;
export type Recorded = Handed & Pick<SheetCell, 'received' | 'stamp'>;

/** Received goods have the size that was ordered, so a size counts only for what is handed besides. */
export function holds(cell: Handed & Pick<SheetCell, 'received'>, { quantity, spec_id }: Handed): boolean {
  return cell.quantity === quantity && (quantity === cell.received || cell.spec_id === spec_id);
}

/** Whether the cell is neither as the entry found it, nor as a save of its own left it. */
export function clashes(
  cell: Recorded,
  entry: Pick<SheetCell, 'stamp'> & { unanswered?: readonly Handed[] },
): boolean {
  return cell.stamp !== entry.stamp && !entry.unanswered?.some((sent) => holds(cell, sent));
}
