import { beside, gap, paragraph, stack, type Block } from '@server/adapters/pdf/blocks';
import { drawQr } from '@server/adapters/pdf/qr';
import { INK, type Sheet } from '@server/adapters/pdf/sheet';
import type { PayLink } from '@server/db/tables/links';
import { formatLongDate } from '@shared/japanese/format';

/** With its border. A module is then about 0.5 mm, which a phone reads from an office printer's page. */
const QR_SIDE = 24;

/** A QR code with its address in words. Print it only where the company takes cards. */
export function linkBlock(sheet: Sheet, { url, expires_on }: PayLink, width: number): Block {
  const room = width - QR_SIDE - 1;
  const words = stack([
    gap(2),
    paragraph(sheet, 'スマホで確認・カード払い', { size: 10, bold: true }, room),
    // A bare date beside カード払い would read as the day to pay by.
    paragraph(sheet, `読み取りは${formatLongDate(expires_on)}まで`, { size: 8.5 }, room),
    paragraph(sheet, url, { size: 7, color: INK.quiet }, room),
  ]);
  const code: Block = { height: QR_SIDE, draw: (x, y) => drawQr(sheet, url, x, y, QR_SIDE) };
  return beside([0, code], [QR_SIDE + 1, words]);
}
