// What a value looks like, where no heading says what it is. These err towards "yes", which only means asking.
import { toHalfWidth } from '@shared/japanese/text';

const DATE =
  /^(?:\D{1,2}\.?)?(?:\d{1,4}|元)[-/.年]\d{1,2}[-/.月]\d{1,2}(?![\d-])|^\d{1,2}[/月]\d{1,2}日?(?!\d)|^(?:19|20)\d\d[01]\d[0-3]\d$/;
const NUMBER = /^[-+△▲(]?[¥\\]?\d[\d,]*(?:\.\d+)?[)%円日]?$/;
const NAME = /^[\p{Script=Han}ぁ-ヿ]{1,5}\s[\p{Script=Han}ぁ-ヿ]{1,6}(?:\s?様)?$/u;
const ADDRESS = /^(?:〒|\d{3}-\d{4}(?![\d-]))|[都道府県].{1,8}[市区町村郡]|[市区町村].*\d/;
const MARK = /^(?:[○◯〇●◎×✕✓✔☑レ済有要*]|あり|する|使用|利用|希望|必要|true|yes|y)$/i;
const CALLED_OFF =
  /取消|取り消|キャンセル|削除|無効|解約|中止|停止|休止|返金|返品|重複|保留|退院|退所|退[去居]|転院|死亡|逝去|終了|[日末\d]まで|免除|無料|半額|[値割]引|負担|請求(?:しない|なし|不要)/;

export const isDateLike = (text: string): boolean => DATE.test(toHalfWidth(text));
export const isNumberLike = (text: string): boolean => NUMBER.test(toHalfWidth(text));
export const isMark = (text: string): boolean => MARK.test(toHalfWidth(text));
export const saysCalledOff = (text: string): boolean => CALLED_OFF.test(text);

export function isAddresseeLike(text: string): boolean {
  const plain = text.normalize('NFKC');
  return NAME.test(plain) || ADDRESS.test(plain);
}
