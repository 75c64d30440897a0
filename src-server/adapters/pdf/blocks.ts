// A page is filled with blocks that know their height before they are drawn, so nothing can overlap.
import { sum } from '@shared/kit/collections';
import { INK, type Sheet, type Style } from './sheet';

export const PAGE = { left: 18, width: 174, top: 14, bottom: 280, fold: 297 / 3 };

export interface Block {
  height: number;
  draw: (x: number, y: number) => void;
  /** Never the last on a page, as a heading must not be. */
  keepWithNext?: boolean;
  /** Drawn again above this block when it starts a page. */
  headings?: readonly Block[];
}

export interface Cell extends Style {
  text: string;
  width: number;
  /** Shrinks to stay on one line, as an amount must. */
  unbroken?: boolean;
}

interface RowStyle {
  fill?: string;
  rule?: string | null;
  padding?: number;
}

const CELL_INSET = 1.5;

export function gap(height: number): Block {
  return { height, draw: () => undefined };
}

export function paragraph(sheet: Sheet, text: string, style: Style = {}, width = PAGE.width): Block {
  return {
    height: sheet.heightOf(text, width, style),
    draw: (x, y) => sheet.write(text, x, y, width, style),
  };
}

export function row(
  sheet: Sheet,
  cells: readonly Cell[],
  { fill, rule = INK.rule, padding = 1 }: RowStyle = {},
): Block {
  const width = sum(cells, (cell) => cell.width);
  const parts = cells.map((cell) => {
    const room = cell.width - 2 * CELL_INSET;
    const scale = cell.unbroken ? Math.min(1, (room - 0.2) / sheet.widthOf(cell.text, cell)) : 1;
    return {
      width: cell.width,
      text: paragraph(sheet, cell.text, { ...cell, size: (cell.size ?? 10) * scale }, room),
    };
  });
  const height = Math.max(...parts.map(({ text }) => text.height)) + 2 * padding;
  return {
    height,
    draw(x, y) {
      if (fill) sheet.fill({ x, y, width, height }, fill);
      let left = x;
      for (const { text, width: step } of parts) {
        text.draw(left + CELL_INSET, y + (height - text.height) / 2);
        left += step;
      }
      if (rule) sheet.rule(x, y + height, width, rule);
    },
  };
}

/** Blocks one below another, which stay on one page. */
export function stack(blocks: readonly Block[]): Block {
  return {
    height: sum(blocks, ({ height }) => height),
    draw(x, y) {
      let top = y;
      for (const block of blocks) {
        block.draw(x, top);
        top += block.height;
      }
    },
  };
}

/** Blocks side by side, each at its distance from the left. */
export function beside(...columns: readonly [offset: number, block: Block][]): Block {
  return {
    height: Math.max(...columns.map(([, { height }]) => height)),
    draw(x, y) {
      for (const [offset, block] of columns) block.draw(x + offset, y);
    },
  };
}

export function framed(sheet: Sheet, block: Block, width: number, color = INK.text): Block {
  return {
    height: block.height,
    draw(x, y) {
      block.draw(x, y);
      sheet.frame({ x, y, width, height: block.height }, color);
    },
  };
}

/** Splits blocks into pages. Each page after the first begins with `continued`. */
export function paginate(blocks: readonly Block[], continued: Block): Block[] {
  const pages: Block[][] = [];
  let page: Block[] = [];
  let together: Block[] = [];
  for (const [index, block] of blocks.entries()) {
    together.push(block);
    if (block.keepWithNext && index < blocks.length - 1) continue;
    if (page.length > 0 && stack([...page, ...together]).height > PAGE.bottom - PAGE.top) {
      pages.push(page);
      page = [continued, ...(together[0]?.headings ?? [])];
    }
    page.push(...together);
    together = [];
  }
  return [...pages, page].map(stack);
}
