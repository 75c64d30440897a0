import { MiddleDot, RareKana } from '@shared/enums/debits';
import { withLargeKana } from '@shared/japanese/text';

export interface Spelling {
  middle_dot: MiddleDot;
  rare_kana: RareKana;
}

/** ｱ to ﾟ, by the full-width character that each stands for. */
const HALF_WIDTH = new Map(
  Array.from({ length: 0xff9f - 0xff71 + 1 }, (_, index) => {
    const half = String.fromCharCode(0xff71 + index);
    return [half.normalize('NFKC'), half];
  }),
);
const RARE: Record<string, string> = { ヲ: 'オ', ヰ: 'イ', ヱ: 'エ', ヮ: 'ワ', ヵ: 'カ', ヶ: 'ケ' };

/**
 * A holder's name, as `parseAccountHolder` leaves it, in the strict set that every bank takes, one byte to a
 * character. Null if it has any other. Too long a name is cut, but never between a kana and its mark.
 */
export function toBankKana(name: string, width: number, { middle_dot, rare_kana }: Spelling): string | null {
  if (rare_kana === RareKana.refuse && Array.from(name).some((kana) => kana in RARE)) return null;
  const plain = withLargeKana(Array.from(name, (kana) => RARE[kana] ?? kana).join(''))
    .replaceAll('ー', '-')
    .replaceAll('・', middle_dot === MiddleDot.stop ? '.' : ' ');
  const half = Array.from(plain.normalize('NFD'), (part) => HALF_WIDTH.get(part) ?? part).join('');
  if (!/^[0-9A-Z ().\-ｱ-ﾟ]+$/.test(half)) return null;
  return half.slice(0, /[ﾞﾟ]/.test(half.charAt(width)) ? width - 1 : width).trimEnd();
}
