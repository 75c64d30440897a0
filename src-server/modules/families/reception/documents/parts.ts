import { formatPostalCode } from '@shared/japanese/format';
import { formatPhone } from '@shared/japanese/phone';
import { beside, gap, PAGE, paginate, paragraph, stack, type Block } from '@server/adapters/pdf/blocks';
import { INK, type Sheet } from '@server/adapters/pdf/sheet';
import type { BillingTerms } from '@server/modules/office/company/billing-terms';

export function heading(sheet: Sheet, text: string): Block {
  return {
    ...stack([gap(3.5), paragraph(sheet, text, { size: 11, bold: true }), gap(1)]),
    keepWithNext: true,
  };
}

export function bullets(sheet: Sheet, sentences: readonly string[], size: number): Block[] {
  return sentences.map((text) =>
    beside([0, paragraph(sheet, '・', { size }, 5)], [4, paragraph(sheet, text, { size }, PAGE.width - 4)]),
  );
}

export function issuerBlock(sheet: Sheet, { profile }: BillingTerms, width: number): Block {
  const { name, postal_code, address, phone } = profile;
  const contact = [
    postal_code && formatPostalCode(postal_code),
    address,
    phone && `電話 ${formatPhone(phone)}`,
  ];
  return stack([
    paragraph(sheet, name, { size: 11, bold: true }, width),
    paragraph(sheet, contact.filter(Boolean).join('\n'), { size: 9.5 }, width),
  ]);
}

export function drawPages(
  sheet: Sheet,
  title: string,
  blocks: readonly Block[],
  { folded = false } = {},
): void {
  const pages = paginate(blocks, stack([paragraph(sheet, `${title}（続き）`, { bold: true }), gap(1)]));
  for (const [index, page] of pages.entries()) {
    sheet.addPage();
    page.draw(PAGE.left, PAGE.top);
    if (folded && index === 0) sheet.rule(6, PAGE.fold, 4);
    const footer = `${title}　${index + 1} / ${pages.length} ページ`;
    sheet.write(footer, PAGE.left, PAGE.bottom + 3, PAGE.width, {
      size: 8.5,
      align: 'right',
      color: INK.quiet,
    });
  }
}
