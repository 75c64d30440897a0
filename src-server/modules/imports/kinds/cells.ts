// How cells are read. The limits are those of the forms.
import { MAX_QUANTITY } from '@shared/api/contracts';
import { between, MAX_YEN, upTo } from '@shared/api/kit/fields';
import type { Choices, EnumValue } from '@shared/enums/define';
import { parseBranch } from '@shared/japanese/bank-account';
import { parseFixedDigits, parseInteger, parseYen } from '@shared/japanese/numbers';
import { accept, refuse } from '@shared/japanese/parsed';
import { parseCode, parseKana, parseText, searchKey } from '@shared/japanese/text';
import type { Parser } from './kind';

export const code: Parser<string> = (cell) =>
  /^\d\.\d+E\+\d+$/i.test(cell)
    ? refuse('Excel が指数表記に変え、桁が失われています。列の書式を「文字列」にして入力し直してください')
    : upTo(30, parseCode(cell));

/** Takes out a cell's layout, and what pasting brings: no-break spaces from the web, フ and ゜ apart from a Mac. */
function plain(cell: string): string {
  // Composing all of it would also replace the old forms of some kanji in names.
  return cell
    .replace(/\s*[\r\n\t]\s*|\u00a0/g, ' ')
    .replace(/[ぁ-ヾ][\u3099\u309a]/g, (kana) => kana.normalize('NFC'));
}

export function text(length: number): Parser<string> {
  return (cell) => {
    const parsed = upTo(length, parseText(plain(cell)));
    return parsed.ok && parsed.value.includes('?')
      ? accept(
          parsed.value,
          '「?」があります。保存時に失われた文字なら、CSV UTF-8 か xlsx で保存し直してください',
        )
      : parsed;
  };
}

export const room: Parser<string> = (cell) => text(20)(cell.normalize('NFKC'));
export const kana: Parser<string> = (cell) => upTo(60, parseKana(cell));
export const quantity: Parser<number> = (cell) => between(1, MAX_QUANTITY, parseInteger(cell));

export function yen(min: number, max = MAX_YEN): Parser<number> {
  return (cell) => between(min, max, parseYen(cell));
}

export function digits(width: number): Parser<string> {
  return (cell) => parseFixedDigits(cell, width);
}

/** These two also let ゆうちょ's 記号 and 番号 through. The row's bank decides whether they stand. */
export const branch: Parser<string> = (cell) => {
  const symbol = parseBranch(cell, true);
  return symbol.ok ? symbol : parseFixedDigits(cell, 3);
};
export const accountNumber: Parser<string> = (cell) => {
  const long = parseFixedDigits(cell, 8);
  return long.ok && !long.value.startsWith('0') ? long : parseFixedDigits(cell, 7);
};

/** The other words that people write for each value, with spaces between. */
export type Synonyms<V extends EnumValue> = Partial<Record<V, string>>;

export function choice<V extends EnumValue>({ options }: Choices<V>, synonyms: Synonyms<V> = {}): Parser<V> {
  const values = new Map(
    options.flatMap(({ value, label }) =>
      [label, ...(synonyms[value]?.split(' ') ?? [])].map((word) => [searchKey(word), value] as const),
    ),
  );
  const refusal = refuse(`${options.map(({ label }) => label).join('、')}のいずれかを入力してください`);
  return (cell) => {
    const value = values.get(searchKey(cell));
    return value === undefined ? refusal : accept(value);
  };
}

/** For a choice that no amount depends on: a word that is not known becomes その他, with a notice. */
export function orOther<V>(parse: Parser<V>, other: V): Parser<V> {
  return (cell) => {
    const known = parse(cell);
    if (known.ok) return known;
    const word = text(100)(cell);
    return word.ok ? accept(other, `「${word.value}」は「その他」として読みました`) : word;
  };
}
