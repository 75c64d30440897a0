// What a bank's words say of a transaction.
import { isBankWording, plainOf } from '../bank-words';

export type Side = 'in' | 'out';

/** A word that says a row undoes another. */
export interface Undoing {
  /** The side of what is undone, where the word says it, as 入金取消 does. */
  of: Side | null;
  /** `flag` is a column of its own, 取消 takes a row back, and 訂正 or 組戻 is booked as money really moves. */
  by: 'flag' | 'cancelling' | 'correcting';
}

const IN = /入金|受入|預け?入|預か?り|受取|利息|^(?:通常|電信)払込|^[入受]$|^ニ[ュユ]ウキン$/;
const OUT = /出金|払出|支払|引き?出|引き?落|払戻|^[出払]$|^シ[ュユ][ッツ]キン$/;
const FEE = /(?:手数料|料金|テスウリ[ョヨ]ウ)$/;
const CANCELLING = /取り?消し?|トリケシ|キャンセル/;
const UNDOING = /(?:取り?消し?|訂正|組み?戻し?|資金返却|不渡り?)(?![しり]?(?:手数料|料|なし|無))/g;
const UNDOING_IN_KANA = /トリケシ|テイセイ|クミモドシ|キャンセル/;

const squeezed = (text: string): string => plainOf(text).replace(/[\s*]/g, '');

export function sideIn(text: string): Side | null {
  const word = squeezed(text);
  if (FEE.test(word)) return 'out';
  if (word.includes('入出金') || IN.test(word) === OUT.test(word)) return null;
  return IN.test(word) ? 'in' : 'out';
}

/** Kana count only as a word of their own, since a name may hold the same sounds. */
const undoesInKana = (word: string): boolean => UNDOING_IN_KANA.test(word) && isBankWording(word);
const undoes = (word: string): boolean => word.search(UNDOING) !== -1 || undoesInKana(word);
const wordsOf = (text: string): string[] => plainOf(text).split(/\s+|(?=[([【])/);

export function undoingIn(text: string): Undoing | null {
  const word = wordsOf(text).find(undoes);
  if (word === undefined) return null;
  return { of: sideIn(word), by: CANCELLING.test(word) ? 'cancelling' : 'correcting' };
}

/** What is left of a text such as 振込取消 サトウ ハナコ: the name on the row that it undoes. */
export function withoutUndoing(text: string): string {
  if (!undoingIn(text)) return text;
  return wordsOf(text)
    .filter((word) => !(undoes(word) && isBankWording(word)))
    .join(' ')
    .replace(UNDOING, '')
    .trim();
}

const CARRIED =
  /^(?:[前次翌当][日月期年頁回]|[前次]ページ)?(?:から|より|へ)?の?(?:繰り?越し?|クリコシ)(?:残?高|金額?|額)?$/;
const OPENING = /^(?:前[日月期回]末?|期首|月初|開始|取引前)(?:残高?)$|^前残高?$/;

/** Whether a whole cell is the label of a balance carried over, and to which end it belongs if it says. */
export function carryIn(text: string): 'opening' | 'closing' | 'either' | null {
  const word = squeezed(text).replace(/[()[\]【】<>:]/g, '');
  if (OPENING.test(word)) return 'opening';
  if (!CARRIED.test(word)) return null;
  if (word.startsWith('前')) return 'opening';
  return /^[次翌]/.test(word) ? 'closing' : 'either';
}

const TOTAL =
  /^(?:[\d/.~-]|[年月日分件総頁のおご]|当月|期間|ページ|口座|取引|明細|振込|入出金|入金|出金|支払い?|預か?り|預入れ?|引出し?|受入|払出|金額|額)*(?:合計|総計|小計|累計|計|総額|件数|TOTAL)(?:金額|額|件数|[入出]金|[\d件円])*$/;

/** Whether a whole cell is the label of a total. A name that merely begins like one is not. */
export const isTotalLabel = (text: string): boolean =>
  TOTAL.test(squeezed(text).replace(/[()[\]【】<>:・]/g, ''));
