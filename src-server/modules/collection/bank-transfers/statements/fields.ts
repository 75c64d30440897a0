// The columns of a statement, by the headings that banks give them. A new bank's headings go here.

/** Of a field's `known` headings, the best comes first. */
export const STATEMENT_FIELDS = {
  date: {
    heading: '取引日',
    known:
      '勘定日 取引日 お取引日 日付 年月日 入出金日 入金日 お取り引き日 取扱日付 取引年月日 取引日付 取扱日 お取扱日 取引日時 お取引日時 日時 振込日',
  },
  year: { heading: '取引日（年）', known: '操作日(年) 年' },
  month: { heading: '取引日（月）', known: '操作日(月) 月' },
  day: { heading: '取引日（日）', known: '操作日(日) 日' },
  value_date: { heading: '起算日', known: '起算日 (起算日) 預入払出日' },
  deposit: {
    heading: '入金額',
    known:
      '入金金額 入金額 お預り金額 お預かり金額 預かり金額 預り金額 お預入れ お預入金額 預入金額 お預け入れ額 受入金額 お預り 入金 ' +
      'お預かり お預入 お預入額 お預入れ額 お預入れ金額 お預け入れ お預け入れ金額 預入額 受入額 ご入金額 ご入金金額',
  },
  withdrawal: {
    heading: '出金額',
    known:
      '出金金額 出金額 お支払金額 お支払い金額 支払い金額 支払金額 お引出し お引出金額 引出金額 お引き出し額 払出金額 お支払 出金 ' +
      'お支払い お支払額 支払額 お引出 お引出額 お引出し額 お引出し金額 お引き出し お引き出し金額 引出額 払出額 ご出金額 ご出金金額',
  },
  signed: { heading: '入出金額（出金はマイナス）', known: '入出金 入出金額 入出金金額' },
  amount: { heading: '金額（入出金は区分の列）', known: '取引金額 お取引金額 金額 取引額 振込金額' },
  direction: {
    heading: '入出金区分',
    known: '入出金区分',
  },
  kind: { heading: '取引区分', known: '取引区分 お取引区分 取引種別 取引種類 取引名 区分 種別' },
  cancellation: {
    heading: '取消区分',
    known: '明細区分 状態 ステータス',
  },
  name: {
    heading: '振込依頼人名',
    known:
      '振込依頼人名 依頼人名 振込人名 振込名義 送金人名等 送金人名 振込依頼人 依頼人 ご依頼人 ご依頼人名 振込人 振込人名義 振込名義人 ' +
      '振込依頼人名等 振込依頼人名または契約者番号 摘要内容 詳細2 入出金先内容 入出金内容 入出金先 相手先 相手先名 取引先 取引先名',
  },
  description: {
    heading: '摘要',
    known: 'お取引内容 お取り扱い内容 お取扱内容 お取り引き内容 取引内容 内容 摘要 詳細1 詳細',
  },
  memo: {
    heading: 'EDI情報・依頼人コード',
    known: 'EDI情報 EDI情報等 EDI 振込依頼人コード 振込依頼人番号 依頼人コード 依頼人番号',
  },
  account: {
    heading: '口座',
    known: '照会口座 口座 口座番号 金融機関コード 銀行コード 支店コード 支店番号 店番 店番号',
  },
  reference: {
    heading: '照会番号',
    known: '照会番号 入出金明細ID 受入明細番号 明細番号 取引番号 明細通番 取引順番号 番号 通番',
  },
  balance: {
    heading: '残高',
    known: '残高 差引残高 取引後残高 現在(貸付)高 現在高 お取引後残高 差引残額 預金残高 口座残高',
  },
};
export type StatementField = keyof typeof STATEMENT_FIELDS;
export type Fields = readonly (StatementField | null)[];

/** Every column of these is read. Of any other field, only the best is. */
const REPEATABLE: readonly StatementField[] = [
  'direction',
  'kind',
  'cancellation',
  'description',
  'memo',
  'account',
];
export const MONEY: readonly StatementField[] = ['deposit', 'signed', 'amount'];
/** What our own files and a cash book have, and no bank knows. */
const OURS =
  /^契約(?:番号|NO|コード|ID)|利用者|患者|氏名|入金(?:番号|NO|方法)|支払方法|施設コード|請求書?番号/;

export const headingKey = (cell = ''): string =>
  cell
    .normalize('NFKC')
    .toUpperCase()
    .replace(/[\s・\ufeff]|\((?:単位:?)?円\)|\((?:和暦|西暦|カナ|税込)\)/g, '');

const KNOWN = new Map(
  Object.entries(STATEMENT_FIELDS).flatMap(([field, { known }]) =>
    known.split(' ').map((key, rank) => [key, { field: field as StatementField, rank }] as const),
  ),
);

/** Overlooking one of these would take money that never came, so they are known however a bank words them. */
const FAMILIES: [RegExp, StatementField][] = [
  [/^(?:取り?消|訂正|組み?戻|削除|処理(?:結果|状況))/, 'cancellation'],
  [/^(?:入\/?出金?|入払|受払)(?:区分|種別|フラグ|FLG|の別)?(?:コード)?$/, 'direction'],
];

function columnOf(heading: string | undefined): { field: StatementField; rank: number } | undefined {
  const key = headingKey(heading);
  const [, field] = FAMILIES.find(([pattern]) => pattern.test(key)) ?? [];
  return KNOWN.get(key) ?? (field && { field, rank: 0 });
}

export function proposeColumns(headings: readonly (string | undefined)[]): (StatementField | null)[] {
  const found = Array.from(headings, columnOf);
  const hasAmount = found.some((each) => each?.field === 'amount' || each?.field === 'deposit');
  return found.map((column, at) => {
    if (!column) return null;
    // Beside an amount, 入出金 only says which way it went.
    if (hasAmount && headingKey(headings[at]) === '入出金') return 'direction';
    const [best] = found.filter((each) => each?.field === column.field).sort((a, b) => rankOf(a) - rankOf(b));
    if (REPEATABLE.includes(column.field) || found.indexOf(best) === at) return column.field;
    return column.field === 'name' ? 'description' : null;
  });
}

const rankOf = (column?: { rank: number }): number => column?.rank ?? 0;

/** The columns that a statement cannot do without, and these fields lack. */
export function lackedBy(fields: Fields): StatementField[] {
  const has = (field: StatementField): boolean => fields.includes(field);
  return [
    ...(has('date') || (has('year') && has('month') && has('day')) ? [] : ['date' as const]),
    ...(MONEY.some(has) ? [] : ['deposit' as const]),
    ...(has('name') || has('description') ? [] : ['name' as const]),
  ];
}

/** The fields of a row that is a statement's headings, even if one needed column is missing. */
export function fieldsUnder(cells: readonly (string | undefined)[]): Fields | null {
  const fields = proposeColumns(cells);
  const unknown = cells.map((cell) => headingKey(cell)).filter((key) => key !== '' && !KNOWN.has(key));
  if (unknown.some((key) => OURS.test(key))) return null;
  const lacked = lackedBy(fields).length;
  const isBanks = fields.includes('balance') || fields.includes('withdrawal') || fields.includes('deposit');
  return lacked === 0 || (lacked === 1 && isBanks) ? fields : null;
}
