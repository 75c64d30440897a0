import { choicesOf, defineEnum, type ValueOf } from './define';

export const Gender = defineEnum({ male: [1, '男性'], female: [2, '女性'], unstated: [9, '回答しない'] });
export type Gender = ValueOf<typeof Gender>;

/** What the contractor is to the user. */
export const Relationship = defineEnum({
  self: [1, '本人'],
  spouse: [2, '配偶者'],
  child: [3, '子'],
  parent: [4, '親'],
  sibling: [5, '兄弟姉妹'],
  grandchild: [6, '孫'],
  relative: [7, 'その他の親族'],
  guardian: [8, '後見人'],
  other: [9, 'その他'],
});
export type Relationship = ValueOf<typeof Relationship>;

export const CollateStatus = defineEnum({
  pending: [1, '未確認'],
  merged: [2, '統合済み'],
  dismissed: [3, '別人'],
});
export type CollateStatus = ValueOf<typeof CollateStatus>;

/** What a person is on a contract. */
export const PersonPart = defineEnum({
  user: ['user', '利用者'],
  contractor: ['contractor', '契約者'],
  none: ['none', '契約なし'],
});
export type PersonPart = ValueOf<typeof PersonPart>;

const PREFECTURES =
  '北海道:hokkaido 青森県:aomori 岩手県:iwate 宮城県:miyagi 秋田県:akita 山形県:yamagata 福島県:fukushima ' +
  '茨城県:ibaraki 栃木県:tochigi 群馬県:gunma 埼玉県:saitama 千葉県:chiba 東京都:tokyo 神奈川県:kanagawa ' +
  '新潟県:niigata 富山県:toyama 石川県:ishikawa 福井県:fukui 山梨県:yamanashi 長野県:nagano 岐阜県:gifu ' +
  '静岡県:shizuoka 愛知県:aichi 三重県:mie 滋賀県:shiga 京都府:kyoto 大阪府:osaka 兵庫県:hyogo 奈良県:nara ' +
  '和歌山県:wakayama 鳥取県:tottori 島根県:shimane 岡山県:okayama 広島県:hiroshima 山口県:yamaguchi ' +
  '徳島県:tokushima 香川県:kagawa 愛媛県:ehime 高知県:kochi 福岡県:fukuoka 佐賀県:saga 長崎県:nagasaki ' +
  '熊本県:kumamoto 大分県:oita 宮崎県:miyazaki 鹿児島県:kagoshima 沖縄県:okinawa';

/** Values are the JIS X 0401 codes. */
export const Prefecture = choicesOf(
  PREFECTURES.split(' ').map((entry, index) => {
    const [label = '', name = ''] = entry.split(':');
    return { value: index + 1, label, name };
  }),
);

export function prefectureOf(address: string | null): number | null {
  return Prefecture.options.find(({ label }) => address?.startsWith(label))?.value ?? null;
}
