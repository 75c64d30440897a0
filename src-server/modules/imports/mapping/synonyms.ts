// The other headings that people give each column, the surest first. A heading that could mean something else is
// left out, to be asked about: 外泊開始日 is no 除外開始日, since the day of departure is charged, and 患者ID no 契約番号.

/** Every pairing of the words in each list. `_` stands for none. */
function combined(...lists: string[]): string {
  return lists
    .map((list) => list.split(' ').map((word) => word.replace('_', '')))
    .reduce((heads, tails) => heads.flatMap((head) => tails.map((tail) => head + tail)))
    .filter(Boolean)
    .join(' ');
}

const USER = '利用者 患者 入院患者 入院者 入居者 入所者 使用者 本人';
const CONTRACTOR = '契約者 申込者 申込人';
const RECIPIENT = '請求先 請求書送付先 送付先 請求書宛先 支払者';
const FACILITY = '施設 病院 法人 医療機関 事業所';
const MENU = 'メニュー プラン セット 商品 品目';

const NAME = '氏名 名前 氏名漢字 漢字氏名';
const KANA = 'カナ フリガナ ヨミガナ ヨミ 読み 読み仮名 振り仮名';
const READING = `${KANA} ${combined('氏名 名前', KANA)} カナ氏名 カナ名`;
const CODE = 'コード 番号 ID';
const POSTAL_CODE = '郵便番号 〒 郵便';
const ADDRESS = '住所 現住所 所在地';

export interface Synonyms {
  whole?: string;
  /** Counts only where the sheet has nothing better, and is otherwise harmless: a name beside its code. */
  otherwise?: string;
  /** Columns that are joined, in this order. `*` is where the whole heading stands among them, if it may. */
  parts?: readonly string[];
}

function nameOf(party: string, bare: string): Synonyms {
  return {
    whole: `${combined(party, `${NAME} 名 _`)} ${combined(bare, NAME)}`,
    parts: [
      combined(`${party} ${bare}`, '姓 氏 名字 苗字 氏名姓'),
      combined(`${party} ${bare}`, '名 氏名名 下の名前'),
    ],
  };
}

function readingOf(party: string, bare: string): Synonyms {
  const partOf = (kanji: string, kana: string): string =>
    combined(`${party} ${bare}`, `${kana} ${combined(kanji, KANA)} ${combined(KANA, `${kanji} ${kana}`)}`);
  return {
    whole: `${combined(`${party} ${bare}`, READING)} ${combined(party, '名', KANA)} ${combined(KANA, party)}`,
    parts: [partOf('姓', 'セイ'), partOf('名', 'メイ')],
  };
}

function addressOf(party: string): Synonyms {
  const parts = [
    '都道府県 都道府県名 県',
    '市区町村 市区町村名 市町村 市区郡',
    '*',
    '住所1',
    '町名 町域 町名番地',
    '住所2',
  ];
  const rest = [
    '番地 丁目番地 番地以降 以降の住所',
    '住所3',
    '建物名 建物 マンション名 ビル名 方書 建物名部屋番号 建物部屋番号',
  ];
  return {
    whole: combined(party, ADDRESS),
    parts: [...parts, ...rest].map((part) => (part === '*' ? part : combined(party, '_ 住所', part))),
  };
}

function dateOf(stems: string): Synonyms {
  return {
    whole: combined(stems, '日 _'),
    parts: ['元号', '年', '月', '日'].map((part) => combined(stems, '_ 日', part)),
  };
}

const withMore = (synonyms: Synonyms, more: string): Synonyms => ({
  ...synonyms,
  whole: `${synonyms.whole ?? ''} ${more}`,
});

export const SYNONYMS: Readonly<Record<string, Synonyms>> = {
  契約番号: { whole: `${combined('契約 契約書 申込', CODE)} 契約管理番号` },
  施設コード: {
    whole: combined(FACILITY, CODE),
    otherwise: combined(`${FACILITY} 利用施設 入所施設 入院先`, '名 名称 _'),
  },
  施設名: { whole: combined(FACILITY, '名 名称') },
  メニューコード: { whole: combined(MENU, CODE), otherwise: combined('_ 利用 契約 申込', MENU, '名 _') },
  メニュー名: { whole: `${combined(MENU, '名 名称')} 品名` },

  利用者氏名: nameOf(USER, '_'),
  利用者カナ: readingOf(USER, '_'),
  利用者コード: { whole: combined('利用者', CODE) },
  生年月日: { ...dateOf('生年月日'), whole: combined(`_ ${USER}`, '生年月日 誕生日') },
  性別: { whole: combined(USER, '性別') },
  契約者氏名: nameOf(CONTRACTOR, '契約者'),
  契約者カナ: readingOf(CONTRACTOR, '契約者'),
  契約者コード: { whole: combined('契約者', CODE) },
  続柄: {
    whole: `${combined(CONTRACTOR, '続柄')} ${combined('_ 利用者と 患者と 本人と', '続柄 関係 続き柄')}`,
  },
  郵便番号: { whole: combined(`_ ${CONTRACTOR}`, POSTAL_CODE) },
  住所: addressOf(`_ ${CONTRACTOR}`),
  電話番号: { whole: combined(`_ ${CONTRACTOR} 連絡先`, '電話番号 電話 TEL 固定電話 自宅電話 自宅電話番号') },
  携帯番号: { whole: combined(`_ ${CONTRACTOR}`, '携帯番号 携帯 携帯電話 携帯電話番号 携帯TEL') },
  請求先名: withMore(nameOf(RECIPIENT, '請求先'), combined(`_ 請求書 ${RECIPIENT}`, '宛名')),
  請求先郵便番号: { whole: combined(RECIPIENT, POSTAL_CODE) },
  請求先住所: addressOf(RECIPIENT),
  請求先コード: { whole: combined('請求先 支払者', CODE) },
  請求先カナ: readingOf(RECIPIENT, '_'),
  請求先の種別: { whole: '請求先種別 請求先区分 区分' },
  請求先の郵便番号: { whole: combined(`_ ${RECIPIENT}`, POSTAL_CODE) },
  請求先の住所: addressOf(`_ ${RECIPIENT}`),
  請求先の電話番号: { whole: combined(`_ ${RECIPIENT} 連絡先`, '電話番号 電話 TEL') },
  負担する請求先: { whole: combined('請求先 支払者 負担者 負担先', CODE), otherwise: '請求先 負担者 負担先' },
  順位: { whole: '負担順位 優先順位 負担順' },
  負担開始日: { whole: '負担開始 負担期間開始 負担期間自 負担期間', otherwise: '開始日 適用開始日' },
  負担終了日: { whole: '負担終了 負担期間終了 負担期間至', otherwise: '終了日 適用終了日' },
  対象メニュー: { whole: '対象メニューコード 対象品目 対象プラン 負担対象 メニューコード' },
  負担割合: { whole: '負担率 割合' },
  月額上限: { whole: '月額上限額 上限 上限額 上限金額 限度額 月額限度額 月上限' },
  適用開始月: { whole: '適用月 適用年月 適用開始年月 開始月 開始年月' },
  初日: { whole: '利用初日 初日の扱い 初日の請求 入院初日' },
  最終日: { whole: '最終日の扱い 最終日の請求 退院日の扱い 退院当日' },
  月額の日割り: { whole: '月額日割 日割り 日割 日割り計算 日割計算' },
  外泊: { whole: '外泊の扱い 外泊時 外泊の請求' },
  臨時番号: { whole: '臨時ID 臨時コード' },
  計上日: { whole: '発生日 売上日' },
  品目: { whole: '品目名 品名 項目名 名目' },
  金額: { otherwise: combined('税込 税抜', '金額') },
  施設での退院精算: { whole: '退院精算' },

  開始日: withMore(
    dateOf('利用開始 開始 使用開始 契約開始 サービス開始 レンタル開始 提供開始 課金開始 入院 入所 入居'),
    `${combined('利用期間 期間', '開始 自 から')} 利用期間`,
  ),
  終了日: withMore(
    dateOf(
      '利用終了 終了 使用終了 契約終了 サービス終了 レンタル終了 提供終了 課金終了 解約 退院 退所 退居 退去',
    ),
    `${combined('利用期間 期間', '終了 至 まで')} 最終利用日 利用最終日`,
  ),
  終了理由: { whole: combined('解約 退院 退所 退去 終了', '理由 事由') },
  数量: { whole: '個数 枚数 数 配布数 配布数量 セット数' },
  サイズ: { whole: '規格 寸法' },
  病棟: { whole: '病棟名 フロア ユニット' },
  部屋: { whole: '部屋番号 病室 病室番号 居室 居室番号 号室' },
  備考: { whole: '備考欄 メモ 特記事項 コメント' },
  支払方法: { whole: '支払区分 支払種別 支払い方 決済方法 収納方法 集金方法 回収方法' },
  銀行コード: { whole: '金融機関コード 銀行番号 金融機関番号' },
  支店コード: { whole: '支店番号 店番 店番号' },
  預金種目: { whole: '預金種別 口座種別 口座種目 預金科目 種目' },
  口座名義: { whole: '口座名義人 名義人 名義 口座名義カナ 口座名義人カナ 預金者名' },
  振替顧客番号: { whole: '口座振替顧客番号 口振顧客番号 振替用顧客番号' },

  区分: { whole: 'メニュー区分 プラン区分 商品区分' },
  料金種別: { whole: '料金区分 課金区分 課金単位 料金単位 料金タイプ' },
  単価: {
    whole: '価格 料金 利用料 利用料金 販売単価 販売価格 金額',
    otherwise: combined('税込 税抜 本体', '単価 価格'),
  },
  税区分: { whole: '消費税区分 課税区分 税率 消費税率' },
  適用開始日: { whole: '適用日 適用開始 改定日 価格改定日 単価適用日 開始日' },
  サービス名: { whole: 'サービス' },

  除外開始日: { whole: '除外開始 請求除外開始日 除外期間開始日 除外期間開始 除外期間自' },
  除外終了日: { whole: '除外終了 請求除外終了日 除外期間終了日 除外期間終了 除外期間至' },
  理由: { whole: '除外理由 事由' },
  配布番号: { whole: '配布ID 配付番号 納品番号' },
  配布日: { whole: '配付日 納品日 渡し日' },
  基準日: { whole: '残高基準日 繰越日' },
  繰越残高: { whole: '繰越額 繰越金額 未収残高 未収金 未収額 売掛残高 残高' },
  支払期限: { whole: '支払期日 期限 期日 入金期限' },
  入金番号: { whole: '入金ID 入金伝票番号 領収書番号 領収番号 伝票番号' },
  入金日: { whole: '受領日 領収日 収納日 支払日 振込日' },
  入金額: { whole: '入金金額 受領額 領収額 領収金額 支払額 支払金額 振込金額 金額' },
  入金方法: { whole: '入金区分 入金種別 支払方法' },

  種別: { whole: '施設種別 施設区分 法人種別' },
  病床数: { whole: '病床 ベッド数 定員' },
  請求額: { whole: '請求金額 当月請求額 今月請求額 請求合計 税込請求額 税込合計 合計金額 合計額 合計 金額' },
  対象月: { whole: '対象年月 利用月 利用年月' },
  患者ID: { whole: combined('患者 カルテ 診察券', CODE) },
  名簿の患者ID: {
    whole: combined('患者 カルテ 診察券 入所者 入居者', CODE),
    otherwise: '利用者ID 利用者番号',
  },
  入院日: dateOf('入院 入所 入居 入院開始'),
  退院日: dateOf('退院 退所 退居 退去'),
  名簿の病棟: { whole: '病棟名 入院病棟 現病棟 フロア ユニット', otherwise: '病棟コード' },
  外泊開始日: { whole: '外泊開始 外泊日 外泊出発日 外泊期間開始 外泊期間自 外泊自' },
  外泊終了日: { whole: '外泊終了 帰院日 帰所日 帰棟日 外泊帰院日 外泊戻り日 外泊期間終了 外泊期間至 外泊至' },
};
