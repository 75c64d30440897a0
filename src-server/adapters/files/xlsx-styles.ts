// A workbook stores dates as numbers, and a cancelled row as a font. Only a cell's style tells what is meant.
import { isOn, readXml } from './xml';

export interface CellStyle {
  date?: boolean;
  /** Without it, a date's time of day is hidden. */
  time?: boolean;
  percent?: boolean;
  /** The digits of a format such as 0000, which shows the leading zeros of a code. */
  width?: number;
  struck?: boolean;
}

const DAY_MS = 86_400_000;
const LAST_SERIAL = 2_958_465;

/** 27 to 36 and 50 to 58 are the built-in formats of Japanese Excel, such as 令和8年10月5日. */
function builtIn(id: number): CellStyle {
  const date = (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
  return { date, time: (id >= 18 && id <= 22) || id === 32 || id === 33, percent: id === 9 || id === 10 };
}

function custom(code: string): CellStyle {
  const symbols = code.replace(/"[^"]*"|\[[^\]]*\]|[\\_*].|General/gi, '');
  return {
    date: /[ymd]/i.test(symbols),
    time: /h/i.test(symbols),
    percent: symbols.includes('%'),
    width: /^0+$/.test(code) ? code.length : 0,
  };
}

/** By the style index of a cell. */
export async function readStyles(xml: Uint8Array | undefined): Promise<CellStyle[]> {
  const codes = new Map<string, string>();
  const styles: CellStyle[] = [];
  const struckFonts: boolean[] = [];
  let within = '';
  await readXml(xml, {
    open(name, { numFmtId = '0', formatCode = '', fontId = '0', val = '1' }) {
      if (name === 'numFmt') codes.set(numFmtId, formatCode);
      if (name === 'fonts' || name === 'cellXfs') within = name;
      if (within === 'fonts' && name === 'font') struckFonts.push(false);
      if (within === 'fonts' && name === 'strike') struckFonts[struckFonts.length - 1] = isOn(val);
      if (within !== 'cellXfs' || name !== 'xf') return;
      const code = codes.get(numFmtId);
      const shown = code === undefined ? builtIn(Number(numFmtId)) : custom(code);
      styles.push({ ...shown, struck: struckFonts[Number(fontId)] });
    },
    close(name) {
      if (name === within) within = '';
    },
  });
  return styles;
}

export function showNumber(value: number, style: CellStyle | undefined, from1904: boolean): string {
  if (style?.date && value >= 1 && value <= LAST_SERIAL) {
    const epoch = from1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30);
    const seconds = Math.round((value * DAY_MS) / 1_000);
    return new Date(epoch + seconds * 1_000)
      .toISOString()
      .slice(0, style.time ? 19 : 10)
      .replace('T00:00:00', '')
      .replace('T', ' ');
  }
  // Excel shows 15 digits, so 500 × 1.1 is 550 to whoever wrote it.
  const rounded = String(Number((style?.percent ? value * 100 : value).toPrecision(15)));
  if (style?.percent) return `${rounded}%`;
  return /^\d+$/.test(rounded) ? rounded.padStart(style?.width ?? 0, '0') : rounded;
}
