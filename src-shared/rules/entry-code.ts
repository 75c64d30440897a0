// The code on a facility's poster. The database draws it, from the same characters.
import { accept, refuse, type Parsed } from '../japanese/parsed';
import { toHalfWidth } from '../japanese/text';

/** No character is easily taken for another: 0 O D Q, 1 I L, 2 Z, 5 S, 8 B, G, U and V are left out. */
const ENTRY_CODE = /^[34679ACEFHJKMNPRTWXY]{10}$/;

/** Takes a code in either width and either case, with any hyphens or spaces. */
export function parseEntryCode(text: string): Parsed<string> {
  const code = toHalfWidth(text).replace(/[\s-]/g, '').toUpperCase();
  if (ENTRY_CODE.test(code)) return accept(code);
  return refuse(
    /^[A-Z0-9]{10}$/.test(code)
      ? '申込コードに使われていない文字があります。ポスターをもう一度お確かめください'
      : 'ポスターにある10文字の申込コード（英字と数字）を入力してください',
  );
}

/** ACE-347-HJK9 */
export function formatEntryCode(code: string): string {
  return `${code.slice(0, 3)}-${code.slice(3, 6)}-${code.slice(6)}`;
}

/** Where the poster's QR code leads, below the public address. */
export function entryPathOf(code: string): string {
  return `/entry/${code}`;
}
