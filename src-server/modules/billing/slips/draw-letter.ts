import { PAGE, type Block } from '@server/adapters/pdf/blocks';
import { INK, type Sheet } from '@server/adapters/pdf/sheet';
import { drawSlip, SLIP } from './draw-slip';
import type { Slip } from './slip';

/** Room above a slip for the line that says to cut it off. */
const ABOVE_SLIP = 7;

interface Letter {
  pages: readonly Block[];
  /** Heads a page that holds only the slip. */
  continued: Block;
  /** Stands before the page number. */
  reference: string;
  slip: Slip | null;
}

/** Draws a letter's pages with their numbers and fold mark. A slip goes on the last, or on one more if that is full. */
export function drawLetter(sheet: Sheet, { pages, continued, reference, slip }: Letter): void {
  const isFull = PAGE.top + (pages.at(-1)?.height ?? 0) > SLIP.top - ABOVE_SLIP;
  const all = slip && isFull ? [...pages, continued] : pages;
  for (const [index, page] of all.entries()) {
    sheet.addPage();
    page.draw(PAGE.left, PAGE.top);
    if (index === 0) sheet.rule(6, PAGE.fold, 4);
    const hasSlip = slip !== null && index === all.length - 1;
    if (hasSlip) drawSlip(sheet, slip);
    const footer = `${reference}　${index + 1} / ${all.length} ページ`;
    sheet.write(footer, PAGE.left, hasSlip ? SLIP.top - 5 : PAGE.bottom + 3, PAGE.width, {
      size: 8.5,
      align: 'right',
      color: INK.quiet,
    });
  }
}
