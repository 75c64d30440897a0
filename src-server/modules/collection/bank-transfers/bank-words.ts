// The words that banks write where a payer's name might stand.

export const plainOf = (text: string): string => text.normalize('NFKC').toUpperCase().trim();

const WORDS = [
  '振込み? 振替 送金 入金 出金 受入 払出 払込み? 支払い? 預け?入れ? 預か?り 引き?出し? 引き?落と?し? 現金 利息 手数料 料金',
  '通常 電信 自動 他行 他店券? 当行 本支店 窓口 為替 交換 口座 総合 給与 その他 ことら ネット カード インターネット モバイル テレ',
  '取り?消し? 訂正 組み?戻し? 資金返却 不渡り? トリケシ テイセイ クミモドシ キャンセル',
  'フリコミ フリカエ ソウキン ニ[ュユ]ウキン シ[ュユ][ッツ]キン テスウリ[ョヨ]ウ ATM IB EB FB PC お',
];
const WORDING = new RegExp(`^(?:(?:${WORDS.join(' ').replaceAll(' ', '|')})\\d?)*$`);

/** Whether a text only says what kind of transaction it was, and so names nobody. An empty one does not either. */
export const isBankWording = (text: string): boolean =>
  WORDING.test(plainOf(text).replace(/[\s*:・()[\]【】-]/g, ''));

const REMITTERS = [
  'STRIPE ストライプ',
  '収納 シユウノウ 口座振替 コウザフリカエ コウフリ 自動払込 集金 シユウキン コンビニ',
  'フアクタ フアイナンスサ ペイメント デンサンシステム リコリス',
];
const REMITTER = new RegExp(REMITTERS.join(' ').replaceAll(' ', '|'), 'i');

/** Whether a folded text is that of a debit collector, a store agent or a card processor passing on what it took. */
export const isRemitter = (key: string): boolean => REMITTER.test(key);
