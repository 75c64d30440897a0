// What one heading may mean, however politely or fussily it is written.
import { searchKey } from '@shared/japanese/text';

/** A heading as it is compared: in one width and one kana, with no marks, politeness or numbering. */
export function headingKey(text: string): string {
  return searchKey(
    text
      .normalize('NFKC')
      .replace(/^\d{1,2}(?:[.、)]\s*|(?=\p{Script=Han}))|[*※★●◎■◆_:.#()[\]【】]/gu, '')
      .replace(/[ごお御](?=\p{Script=Han})|様|さま|の|情報/gu, '')
      .replace(/(?<![a-z])no\s*$|ナンバー/i, '番号')
      .replace(/(?<![a-z])cd\s*$/i, 'コード')
      .replace('生年月日', '生日')
      .replace(/(?<=.)(?:年月日|日付|日時)\s*$/, '日')
      .replace(/(?<=申込|支払|振込|繰越|引落|締)[みいしめ]/g, ''),
  );
}

/** A heading, split into what it says and what qualifies it. */
export interface Wording {
  own: string;
  /** What stands in brackets or after a ※. */
  hint: string;
  /** The heading above, which spans several columns. */
  group: string;
}

const BRACKETED = /[([【<〈][^)\]】>〉]*[)\]】>〉]|(?<=\S\s*)※.*/gs;
const FORM_WORDS = /^(?:必須|任意|入力必須|西暦|和暦|半角|全角|y+\/m+\/d+)$/i;
const ADVICE = /場合|空欄|入力|記入|ください|含む|例/;

export function wordingOf(text: string, group = ''): Wording {
  const plain = text.normalize('NFKC').slice(0, 200);
  const hints = (plain.match(BRACKETED) ?? []).filter(
    (hint) => !ADVICE.test(hint) && !FORM_WORDS.test(hint.slice(1, -1)),
  );
  const own = plain.replace(BRACKETED, '');
  const hint = hints.map(headingKey).join('');
  if (headingKey(own) !== '' && !FORM_WORDS.test(own.trim()))
    return { own: headingKey(own), hint, group: group && wordingOf(group).own };
  // 【契約番号】 is all brackets, and a second row that says only （西暦） leaves the first to say what.
  if (!group) return { own: hint, hint: '', group: '' };
  const upper = wordingOf(group);
  return { ...upper, hint: upper.hint + hint };
}

/** A planned date, an old address and thousands of yen are not what the bare word would mean. */
const CHANGES_ANYTHING =
  /予定|見込|希望|仮|未確定|暫定|返金|前受|預カ?リ|過入金|手数料|旧|前回|変更前|千円|万円|外泊|除外|請求期間/;
/** And a name, an address or a number is somebody's in particular. */
const CHANGES_WHOSE =
  /契約者|申込|請求|送付|支払|家族|連絡先|保証|後見|引受|代理|キパソン|利用者|患者|本人|入居者|入所者|施設|病院|法人|担当|医|口座|プラン|メニュ|勤務|緊急/;
const CHANGES_WHICH = /カナ|ガナ|ヨミ|携帯|fax/;
const OF_SOMEBODY =
  /^(?:氏名|名前|名称|[姓名]|セイ|メイ|カナ|フリガナ|ヨミガナ|生日|性別|コド|郵便番号|〒|住所.*|都道府県|市区町村|電話.*|tel|携帯.*)$/;

function mayDrop(qualifier: string, own: string): boolean {
  if (CHANGES_ANYTHING.test(qualifier) || CHANGES_WHICH.test(qualifier)) return false;
  return !(OF_SOMEBODY.test(own) && CHANGES_WHOSE.test(qualifier));
}

/** The keys under which to look a heading up, the fullest first. A qualifier is dropped only if nothing hangs on it. */
export function keysOf({ own, hint, group }: Wording): string[] {
  const hinted = [own + hint, hint + own, ...(mayDrop(hint, own) ? [own] : [])];
  return [...hinted.map((key) => group + key), ...(mayDrop(group, own) ? hinted : [])];
}
