import { searchKey } from '@shared/japanese/text';

type Parts = Record<string, string>;

const pairs = (heads: Parts, tails: Parts): [name: string, kana: string][] =>
  Object.entries(heads).flatMap(([head, headKana]) =>
    Object.entries(tails).map(([tail, tailKana]): [string, string] => [head + tail, headKana + tailKana]),
  );

/** 150 of them, so that one person in 150 is a 山田, about as in Japan. */
const FAMILY = pairs(
  {
    山: 'ヤマ',
    川: 'カワ',
    中: 'ナカ',
    小: 'コ',
    大: 'オオ',
    高: 'タカ',
    松: 'マツ',
    竹: 'タケ',
    石: 'イシ',
    森: 'モリ',
    西: 'ニシ',
    北: 'キタ',
    上: 'ウエ',
    長: 'ナガ',
    吉: 'ヨシ',
  },
  {
    田: 'ダ',
    沢: 'サワ',
    本: 'モト',
    村: 'ムラ',
    野: 'ノ',
    島: 'シマ',
    井: 'イ',
    崎: 'サキ',
    原: 'ハラ',
    口: 'グチ',
  },
);

const GIVEN = pairs(
  { 和: 'カズ', 正: 'マサ', 幸: 'ユキ', 敏: 'トシ', 光: 'ミツ', 文: 'フミ', 信: 'ノブ' },
  { 子: 'コ', 夫: 'オ', 江: 'エ', 代: 'ヨ', 美: 'ミ', 彦: 'ヒコ', 也: 'ヤ' },
);

export interface Name {
  name: string;
  kana: string;
  name_key: string;
  kana_key: string;
}

/** Neighbours differ in their family name, so that namesakes are spread all over a table. */
export const NAMES: Name[] = GIVEN.flatMap(([given, givenKana]) =>
  FAMILY.map(([family, familyKana]) => {
    const [name, kana] = [`${family} ${given}`, `${familyKana} ${givenKana}`];
    return { name, kana, name_key: searchKey(name), kana_key: searchKey(kana) };
  }),
);
