import { beside, gap, PAGE, paragraph, stack, type Block } from '@server/adapters/pdf/blocks';
import type { Sheet } from '@server/adapters/pdf/sheet';
import { formatPostalCode } from '@shared/japanese/format';

/** Where the address sits to show in the 90 × 45 mm window of a 長形3号 envelope, once folded in three. */
const ADDRESS = { offset: 5, width: 72, height: 34 };
/** The sheet slides in its envelope. Nothing else comes this near, so no user or facility is ever seen. */
const WINDOW = { width: 100, height: 48 };

export const BESIDE_WINDOW = PAGE.width - WINDOW.width;

export interface WindowAddress {
  postal_code: string | null;
  address: string | null;
  /** With its 様 or 御中. */
  name: string;
}

/** The top of a letter: the address, and beside it a block `BESIDE_WINDOW` wide. */
export function windowHead(sheet: Sheet, to: WindowAddress, sender: Block): Block {
  return beside([0, gap(WINDOW.height)], [ADDRESS.offset, addressBlock(sheet, to)], [WINDOW.width, sender]);
}

function addressBlock(sheet: Sheet, { postal_code, address, name }: WindowAddress): Block {
  const place = [postal_code && formatPostalCode(postal_code), address].filter(Boolean).join('\n');
  for (let scale = 1; ; scale *= 0.94) {
    const block = stack([
      gap(1),
      paragraph(sheet, place, { size: 10.5 * scale }, ADDRESS.width),
      gap(2 * scale),
      paragraph(sheet, name, { size: 14 * scale, bold: true }, ADDRESS.width),
    ]);
    if (block.height <= ADDRESS.height) return block;
  }
}
