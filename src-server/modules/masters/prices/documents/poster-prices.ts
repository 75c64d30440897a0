import type { ListedMenu } from '@shared/api/masters/price-lists';
import { chunks } from '@shared/kit/collections';
import { MenuKind } from '@shared/enums/billing';
import { beside, gap, paragraph, stack, type Block } from '@server/adapters/pdf/blocks';
import type { Sheet } from '@server/adapters/pdf/sheet';
import { COLOR, menuBlock } from './offer-document';

const PLAN_SIZES = [18, 16, 15, 14, 13, 12];
const GUTTER = 8;

/** As large as fits. What does not fit at the smallest size is left to the price list, options first. */
export function posterPrices(sheet: Sheet, menus: ListedMenu[], width: number, height: number): Block {
  const isPlan = ({ kind }: ListedMenu): boolean => kind === MenuKind.base;
  const ordered = [...menus.filter(isPlan), ...menus.filter((menu) => !isPlan(menu))];
  const half = (width - GUTTER) / 2;

  function layOut(count: number, size: number): Block {
    const shown = ordered.slice(0, count);
    const options = shown
      .filter((menu) => !isPlan(menu))
      .map((menu) => menuBlock(sheet, { ...menu, description: null }, half, Math.max(10, size * 0.72)));
    const rest = `このほかに${ordered.length - count}件のメニューがあります。料金表をご覧ください。`;
    return stack([
      ...shown.filter(isPlan).map((menu) => menuBlock(sheet, menu, width, size)),
      ...(options.length > 0
        ? [gap(3), paragraph(sheet, 'オプション', { size: 11, bold: true, color: COLOR.main })]
        : []),
      ...chunks(options, 2).map((pair) =>
        beside(...pair.map((block, index): [number, Block] => [index * (half + GUTTER), block])),
      ),
      ...(count < ordered.length ? [gap(1), paragraph(sheet, rest, { size: 10 }, width)] : []),
    ]);
  }

  for (const size of PLAN_SIZES) {
    const block = layOut(ordered.length, size);
    if (block.height <= height) return block;
  }
  const smallest = Math.min(...PLAN_SIZES);
  let count = 0;
  while (count + 1 < ordered.length && layOut(count + 1, smallest).height <= height) count++;
  return layOut(count, smallest);
}
