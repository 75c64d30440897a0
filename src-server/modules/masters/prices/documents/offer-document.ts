import type { FacilityOffer, ListedMenu } from '@shared/api/masters/price-lists';
import { comingPrices, leadingPrice, perUnit } from '@shared/wording/prices';
import { beside, gap, paragraph, stack, type Block } from '@server/adapters/pdf/blocks';
import { INK, type Sheet, type Style } from '@server/adapters/pdf/sheet';
import type { Row } from '@server/db/schema';

/** All that a poster or a price list shows. */
export interface OfferDocument extends FacilityOffer {
  customer: Row<'customers'>;
  issuer: Row<'company_masters'>;
  /** The home page, where the code can be typed. */
  home: string;
}

export const COLOR = { main: '#14666b', pale: '#e3f0ef', white: '#ffffff' };

/** Text that shrinks rather than wraps. */
export function oneLine(sheet: Sheet, text: string, style: Style & { size: number }, width: number): Block {
  const size = style.size * Math.min(1, (width - 0.5) / sheet.widthOf(text, style));
  return paragraph(sheet, text, { ...style, size }, width);
}

/** A menu's name and price on one line, and under them what it includes and any price to come. */
export function menuBlock(sheet: Sheet, menu: ListedMenu, width: number, size: number): Block {
  const price = `${perUnit(menu)} ${leadingPrice(menu)}`;
  const priceStyle = { size, bold: true, align: 'right', color: COLOR.main } as const;
  const priceWidth = sheet.widthOf(price, priceStyle) + 3;
  const small = Math.max(8, size * 0.72);
  const coming = comingPrices(menu);
  const body = stack([
    gap(size * 0.1),
    beside(
      [0, paragraph(sheet, menu.name, { size, bold: true }, width - priceWidth)],
      [width - priceWidth, paragraph(sheet, price, priceStyle, priceWidth)],
    ),
    ...(menu.description
      ? [paragraph(sheet, menu.description, { size: small, color: INK.quiet }, width)]
      : []),
    ...(coming ? [paragraph(sheet, coming, { size: small, color: INK.alert, align: 'right' }, width)] : []),
    gap(size * 0.1),
  ]);
  return {
    height: body.height,
    draw(x, y) {
      body.draw(x, y);
      sheet.rule(x, y + body.height, width);
    },
  };
}
