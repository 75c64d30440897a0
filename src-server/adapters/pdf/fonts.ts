import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type { Font } from 'fontkit';
import { unique } from '@shared/kit/collections';

export type Fonts = Record<'regular' | 'bold', Font>;

/** The geta mark, which Japanese printers have always set in place of a character that they lack. */
export const MISSING_MARK = '〓';

const graphemes = new Intl.Segmenter('ja');
let loading: Promise<Fonts> | undefined;

/** Parsed on first use and then kept: parsing costs several times more than drawing an invoice. */
export function loadFonts(): Promise<Fonts> {
  return (loading ??= openFonts());
}

async function openFonts(): Promise<Fonts> {
  const { create } = await import('fontkit');
  async function open(weight: string): Promise<Font> {
    const file = `@expo-google-fonts/noto-sans-jp/${weight}/NotoSansJP_${weight}.ttf`;
    return create(await readFile(createRequire(import.meta.url).resolve(file))) as Font;
  }
  return { regular: await open('400Regular'), bold: await open('700Bold') };
}

/** A variation selector or a joiner has no shape of its own, and any gap is drawn as a space. */
function lacks(font: Font, character: string): boolean {
  return (
    !font.hasGlyphForCodePoint(character.codePointAt(0) ?? 0) &&
    !/[\s\p{Default_Ignorable_Code_Point}]/u.test(character)
  );
}

/** The text with a mark for each character that the font cannot draw. */
export function printable(font: Font, text: string): string {
  const spaced = text.replace(/[^\S\n\u3000]/g, ' ');
  if (!Array.from(spaced).some((character) => lacks(font, character))) return spaced;
  return Array.from(graphemes.segment(spaced), ({ segment }) =>
    Array.from(segment).some((character) => lacks(font, character)) ? MISSING_MARK : segment,
  ).join('');
}

/** The characters that the font cannot draw, in any text anywhere within a value. */
export function glyphsMissingFrom(font: Font, content: unknown): string[] {
  return unique(JSON.stringify(content)).filter((character) => lacks(font, character));
}

export async function missingGlyphs(content: unknown): Promise<string[]> {
  return glyphsMissingFrom((await loadFonts()).regular, content);
}
