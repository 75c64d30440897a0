import { accept, refuse, type Parsed } from './parsed';
import { toHalfWidth } from './text';

// A spreadsheet may add ".00". Commas count only in threes, so that "1,5" is not read as 15.
const WHOLE_NUMBER = /^([+-]?)(\d{1,3}(?:,\d{3})+|\d+)(?:\.0{1,2})?$/;

export function parseInteger(text: string): Parsed<number> {
  const match = WHOLE_NUMBER.exec(toHalfWidth(text));
  if (!match) return refuse('整数で入力してください');
  const magnitude = Number(match[2]?.replaceAll(',', ''));
  if (!Number.isSafeInteger(magnitude)) return refuse('桁数が多すぎます');
  return accept(match[1] === '-' && magnitude > 0 ? -magnitude : magnitude);
}

/** Takes the marks that bookkeepers use: ¥ (a backslash in CP932), 円, and △, ▲ or brackets for a minus. */
export function parseYen(text: string): Parsed<number> {
  const bare = toHalfWidth(text)
    .replace(/^\((.*)\)$/, '-$1')
    .replace(/^[△▲]/, '-')
    .replace(/^(-?)\s*[¥\\]\s*(.*?)-?$/, '$1$2')
    .replace(/\s*円$/, '');
  const amount = parseInteger(bare);
  return amount.ok ? amount : refuse('金額は1円単位の数字で入力してください');
}

function digitsIn(text: string): string | null {
  const digits = toHalfWidth(text).replace(/[\s()-]/g, '');
  return /^\d+$/.test(digits) ? digits : null;
}

function padded(digits: string, width: number): Parsed<string> {
  const value = digits.padStart(width, '0');
  return accept(value, value === digits ? undefined : `先頭の0を補い、${value} として読みました`);
}

/** A number of fixed width, such as a bank code. Excel drops leading zeros, so they are put back. */
export function parseFixedDigits(text: string, width: number): Parsed<string> {
  const digits = digitsIn(text);
  if (digits === null || digits.length > width) return refuse(`${width}桁の数字で入力してください`);
  return padded(digits, width);
}

/** A one-time code: every digit must be given. */
export function parseOneTimeCode(text: string): Parsed<string> {
  const digits = digitsIn(text);
  return digits?.length === 6 ? accept(digits) : refuse('6桁の数字で入力してください');
}

export function parsePostalCode(text: string): Parsed<string> {
  const digits = digitsIn(text.replace('〒', ''));
  // Codes begin at 001, so at most two zeros can be missing; and Excel leaves a hyphenated code alone.
  const shortest = toHalfWidth(text).includes('-') ? 7 : 5;
  if (digits === null || digits.length < shortest || digits.length > 7) {
    return refuse('郵便番号は7桁の数字で入力してください');
  }
  return padded(digits, 7);
}

export function parsePhone(text: string): Parsed<string> {
  const digits = digitsIn(toHalfWidth(text).replace(/^\+81[\s-]*(?:\(0\)|0)?/, '0'));
  if (digits === null || !/^0?[1-9]\d{8,9}$/.test(digits)) {
    return refuse('電話番号は市外局番から10桁か11桁の数字で入力してください');
  }
  return padded(digits, digits.length + (digits.startsWith('0') ? 0 : 1));
}

export function parseMobile(text: string): Parsed<string> {
  const phone = parsePhone(text);
  if (phone.ok && /^0[6-9]0\d{8}$/.test(phone.value)) return phone;
  return refuse('携帯番号は090などで始まる11桁の数字で入力してください');
}

/** The 登録番号 of a qualified invoice. A typo would spoil every invoice, so the check digit must agree. */
export function parseRegistrationNumber(text: string): Parsed<string> {
  const value = toHalfWidth(text).replace(/[\s-]/g, '').toUpperCase();
  if (!/^T\d{13}$/.test(value)) return refuse('登録番号は T と13桁の数字で入力してください');
  if (hasCorporateCheckDigit(value)) return accept(value);
  return refuse('登録番号の検査用数字（T の次の1桁）が合いません。番号を確かめてください');
}

function hasCorporateCheckDigit(value: string): boolean {
  const sum = Array.from(value.slice(2), (digit, index) => Number(digit) * (index % 2 === 0 ? 2 : 1)).reduce(
    (total, product) => total + product,
  );
  return Number(value[1]) === 9 - (sum % 9);
}

/** A carrier's number, without the hyphens and spaces that its slip prints. */
export function parseTrackingNumber(text: string): Parsed<string> {
  const number = text
    .normalize('NFKC')
    .replace(/[\s\p{Pd}ー−]/gu, '')
    .toUpperCase();
  return /^[0-9A-Z]{4,30}$/.test(number) ? accept(number) : refuse('4〜30桁の英数字で入力してください');
}
