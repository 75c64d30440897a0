import { PAGE, paginate, paragraph, type Block } from '@server/adapters/pdf/blocks';
import { INK, type Sheet } from '@server/adapters/pdf/sheet';

export const QUIET = { size: 9.5, color: INK.quiet };

/** Fills as many pages as the blocks need, and numbers them if there are several. */
export function drawPages(sheet: Sheet, blocks: readonly Block[], title: string): void {
  const pages = paginate(blocks, paragraph(sheet, `${title}（続き）`, QUIET));
  for (const [index, page] of pages.entries()) {
    sheet.addPage();
    page.draw(PAGE.left, PAGE.top);
    if (pages.length > 1)
      sheet.write(`${index + 1} / ${pages.length}`, PAGE.left, PAGE.bottom + 3, PAGE.width, {
        ...QUIET,
        align: 'center',
      });
  }
}
