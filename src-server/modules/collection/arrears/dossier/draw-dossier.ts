import { gap, paginate, paragraph, row, stack, type Block } from '@server/adapters/pdf/blocks';
import { INK, type Sheet } from '@server/adapters/pdf/sheet';
import { chunks } from '@shared/kit/collections';
import { drawLetter } from '@server/modules/billing/slips/draw-letter';

export interface Column {
  label: string;
  /** Together they are a page's 174 mm. */
  width: number;
  yen?: true;
}

export interface Chapter {
  title: string;
  /** Without labels it has no heading row. */
  columns: Column[];
  /** `notes` run the full width under their row. */
  rows: { cells: string[]; notes?: string[] }[];
}

export interface Dossier {
  title: string;
  reference: string;
  chapters: Chapter[];
}

const SIZE = 8.5;
const NOTE_INDENT = 6;
/** A block cannot break across pages, so a long paragraph is several. */
const MOST_IN_BLOCK = 1_000;

export function drawDossier(sheet: Sheet, { title, reference, chapters }: Dossier): void {
  const continued = stack([paragraph(sheet, `${title}（続き）`, { bold: true }), gap(3)]);
  const blocks = [
    paragraph(sheet, title, { size: 16, bold: true }),
    ...chapters.flatMap((chapter, index) => chapterBlocks(sheet, chapter, index + 1)),
  ];
  drawLetter(sheet, { pages: paginate(blocks, continued), continued, reference, slip: null });
}

function chapterBlocks(sheet: Sheet, { title, columns, rows }: Chapter, number: number): Block[] {
  const line = (texts: readonly string[], style: Parameters<typeof row>[2]): Block =>
    row(
      sheet,
      columns.map(({ width, yen }, index) => ({
        ...{ text: texts[index] ?? '', width, size: SIZE },
        ...(yen && { align: 'right' as const, unbroken: true }),
      })),
      style,
    );
  const note = (text: string, isLast: boolean): Block =>
    row(
      sheet,
      [
        { text: '', width: NOTE_INDENT, size: SIZE },
        { text, width: 174 - NOTE_INDENT, size: SIZE, color: INK.quiet },
      ],
      { padding: isLast ? 0.6 : 0.1, ...(!isLast && { rule: null }) },
    );

  const labels = columns.map(({ label }) => label);
  const headings = labels.some(Boolean) && rows.length > 0 ? [line(labels, { fill: INK.tint })] : [];
  const head = stack([
    gap(5),
    paragraph(sheet, `${number}. ${title}`, { size: 11, bold: true }),
    gap(1),
    ...headings,
  ]);
  const body = rows.flatMap(({ cells, notes = [] }) => {
    const parts = notes
      .flatMap((text) => text.split('\n'))
      .flatMap((text) => chunks(Array.from(text), MOST_IN_BLOCK).map((part) => part.join('')));
    return [
      parts.length === 0 ? line(cells, {}) : { ...line(cells, { rule: null }), keepWithNext: true },
      ...parts.map((text, index) => note(text, index === parts.length - 1)),
    ];
  });
  return [
    { ...head, keepWithNext: true },
    ...(body.length > 0
      ? body.map((block) => ({ ...block, headings }))
      : [paragraph(sheet, 'なし', { size: SIZE })]),
  ];
}
