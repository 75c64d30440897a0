import { Gender, Relationship } from '@shared/enums/people';
import { dayInMonth } from '@shared/japanese/calendar';
import type { Dice } from './dice';
import type { Person, Stay } from './types';

const pairs = (list: string): (readonly [string, string])[] =>
  list.split(' ').map((entry) => entry.split(':') as [string, string]);

const SURNAMES = pairs(
  '鈴木:スズキ 高橋:タカハシ 田中:タナカ 伊藤:イトウ 渡辺:ワタナベ 山本:ヤマモト 中村:ナカムラ 小林:コバヤシ 加藤:カトウ ' +
    '吉田:ヨシダ 山田:ヤマダ 佐々木:ササキ 山口:ヤマグチ 松本:マツモト 井上:イノウエ 木村:キムラ 林:ハヤシ 斎藤:サイトウ ' +
    '清水:シミズ 阿部:アベ 池田:イケダ 橋本:ハシモト 石川:イシカワ 前田:マエダ 小川:オガワ 後藤:ゴトウ 長谷川:ハセガワ ' +
    '村上:ムラカミ 近藤:コンドウ 坂本:サカモト 遠藤:エンドウ 西村:ニシムラ 福田:フクダ 太田:オオタ 三浦:ミウラ 金子:カネコ ' +
    '中野:ナカノ 原田:ハラダ 小野:オノ 竹内:タケウチ 和田:ワダ 柴田:シバタ 宮崎:ミヤザキ 内田:ウチダ 服部:ハットリ ' +
    '五十嵐:イガラシ 東海林:ショウジ 比嘉:ヒガ 佐藤:サトウ 髙木:タカギ 山﨑:ヤマザキ 渡邉:ワタナベ 齋藤:サイトウ 濱田:ハマダ',
);

const ELDERS = {
  [Gender.male]: pairs(
    '清:キヨシ 茂:シゲル 勇:イサム 博:ヒロシ 実:ミノル 進:ススム 弘:ヒロシ 正雄:マサオ 和夫:カズオ 昭二:ショウジ 武:タケシ ' +
      '義雄:ヨシオ 幸男:ユキオ 勝:マサル 三郎:サブロウ 秀夫:ヒデオ 邦彦:クニヒコ 稔:ミノル 辰雄:タツオ 忠:タダシ',
  ),
  [Gender.female]: pairs(
    '和子:カズコ 幸子:サチコ 節子:セツコ 洋子:ヨウコ 久子:ヒサコ 文子:フミコ 美代子:ミヨコ 弘子:ヒロコ 千代:チヨ トミ:トミ ' +
      '照子:テルコ 静江:シズエ 悦子:エツコ 光子:ミツコ 芳江:ヨシエ 敏子:トシコ ハル:ハル 信子:ノブコ 澄子:スミコ 君枝:キミエ',
  ),
};

const CHILDREN = pairs(
  '誠:マコト 浩:ヒロシ 健一:ケンイチ 直樹:ナオキ 哲也:テツヤ 剛:ツヨシ 隆:タカシ 修:オサム 和彦:カズヒコ 大輔:ダイスケ ' +
    '由美:ユミ 真由美:マユミ 恵子:ケイコ 直美:ナオミ 智子:トモコ 裕子:ユウコ 明美:アケミ 陽子:ヨウコ 久美子:クミコ 純子:ジュンコ',
);

const TOWNS = pairs(
  '1900022:東京都立川市錦町 1900023:東京都立川市柴崎町 1860002:東京都国立市東 1850012:東京都国分寺市本町 ' +
    '1830023:東京都府中市宮町 1840004:東京都小金井市本町 1800004:東京都武蔵野市吉祥寺本町 1960015:東京都昭島市昭和町 ' +
    '1920046:東京都八王子市明神町 3590037:埼玉県所沢市くすのき台 2520231:神奈川県相模原市中央区相模原',
);

const BUILDINGS = ['コーポ若葉', 'メゾン桜台', 'サンハイツ', 'グランけやき'];

function nameOf(surname: readonly [string, string], given: readonly [string, string]): Person {
  return { name: `${surname[0]} ${given[0]}`, kana: `${surname[1]} ${given[1]}` };
}

/** No real subscriber has a number whose local part starts with 0, so nobody can be rung by mistake. */
function contactOf(dice: Dice): Partial<Person> {
  const [postal_code, town] = dice.pick(TOWNS);
  const flat = dice.percent(30) ? ` ${dice.pick(BUILDINGS)}${dice.between(1, 5)}0${dice.between(1, 8)}` : '';
  const landlineOnly = dice.percent(25);
  return {
    postal_code,
    address: `${town}${dice.between(7, 9)}-${dice.between(1, 30)}-${dice.between(1, 20)}${flat}`,
    phone: landlineOnly || dice.percent(40) ? `04400${dice.between(10_000, 99_999)}` : undefined,
    mobile: landlineOnly ? undefined : `09000${dice.between(100_000, 999_999)}`,
  };
}

/** A user, and whoever signs for them. */
export function familyOf(dice: Dice): Pick<Stay, 'user' | 'contractor' | 'relationship'> {
  const surname = dice.pick(SURNAMES);
  const gender = dice.percent(57) ? Gender.female : Gender.male;
  const birthMonth = `${dice.between(1929, 1956)}-${String(dice.between(1, 12)).padStart(2, '0')}`;
  const user = {
    ...nameOf(surname, dice.pick(ELDERS[gender])),
    gender,
    birthday: dayInMonth(birthMonth, dice.between(1, 31)),
  };
  const contact = contactOf(dice);

  const relationship = dice.weighted([
    [Relationship.child, 11],
    [Relationship.spouse, 4],
    [Relationship.self, 3],
    [Relationship.relative, 1],
    [Relationship.guardian, 1],
  ] as const);
  if (relationship === Relationship.self) return { user: { ...user, ...contact } };
  const contractor =
    relationship === Relationship.spouse
      ? nameOf(surname, dice.pick(ELDERS[gender === Gender.male ? Gender.female : Gender.male]))
      : nameOf(
          relationship === Relationship.child && dice.percent(70) ? surname : dice.pick(SURNAMES),
          dice.pick(CHILDREN),
        );
  return { user, contractor: { ...contractor, ...contact }, relationship };
}
