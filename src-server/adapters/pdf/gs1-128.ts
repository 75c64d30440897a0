import JsBarcode from 'jsbarcode';
import { present } from '@shared/kit/collections';
import type { Sheet } from './sheet';

/** One dot of a 300 dpi printer, in millimetres. Bars that fall on whole dots print sharply. */
const DOT = 25.4 / 300;
const MODULE = 2 * DOT;

/** An even count of digits as GS1-128 in vectors. 44 of them are 49 mm wide, and need 2 mm clear on each side. */
export function drawGs1Barcode(sheet: Sheet, digits: string, x: number, y: number, height: number): void {
  const symbol: { encodings?: { data: string }[] } = {};
  JsBarcode(symbol, digits, { format: 'CODE128C', ean128: true });
  const left = Math.round(x / DOT) * DOT;
  const bars = Array.from(present(symbol.encodings?.[0]).data.matchAll(/1+/g), ({ 0: run, index }) => ({
    x: left + index * MODULE,
    y,
    width: run.length * MODULE,
    height,
  }));
  sheet.fillAll(bars, '#000000');
}
