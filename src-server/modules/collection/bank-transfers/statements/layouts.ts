// The layouts that have no headings. Places are counted from 0.
import type { Fields } from './fields';

/** Rows that begin with their kind: 1 opens an account, 2 is a transaction, 8 ends the account and 9 the file. */
export interface RecordLayout {
  /** Tried on the first row's cells, joined by commas. Excel may have dropped any leading zeros. */
  begins: RegExp;
  fields: Fields;
  /** What its numbers are a series of. */
  series: string;
  /** In row 1. */
  account: number[];
  /** Each as the kind of row and the place in it. */
  figures: Partial<Record<Figure, [row: string, at: number]>>;
}

export type Figure =
  | 'deposits'
  | 'depositSum'
  | 'withdrawals'
  | 'withdrawalSum'
  | 'opening'
  | 'closing'
  /** 2 where the balance is overdrawn. */
  | 'openingSign'
  | 'closingSign';

const fieldsOf = (names: string): Fields =>
  names.split(' ').map((name) => (name === '-' ? null : name)) as Fields;

/** 全銀 入出金取引明細. 三井住友 Web21 and GMOあおぞら write it with commas. */
export const ZENGIN_03: RecordLayout = {
  begins: /^1,0?3,[01]?,\d{5,8},/,
  fields: fieldsOf(
    '- reference date value_date direction kind amount - - - - - - memo name - - description memo',
  ),
  series: '03',
  account: [6, 8, 12],
  figures: {
    openingSign: ['1', 14],
    opening: ['1', 16],
    deposits: ['8', 1],
    depositSum: ['8', 2],
    withdrawals: ['8', 3],
    withdrawalSum: ['8', 4],
    closingSign: ['8', 5],
    closing: ['8', 6],
  },
};

/** 三菱UFJ BizSTATION 全明細. */
const BIZSTATION: RecordLayout = {
  begins: /^1,\d{1,3},[^,\d][^,]*,\d*,\d*,[^,\d]+,\d{1,10},/,
  fields: fieldsOf('- date kind name withdrawal deposit balance'),
  series: '',
  account: [1, 6],
  figures: { withdrawalSum: ['9', 4], depositSum: ['9', 5], opening: ['9', 6], closing: ['9', 7] },
};

export const RECORD_LAYOUTS = [ZENGIN_03, BIZSTATION];

/** Plain tables that a bank may save without their headings. */
export const BARE_TABLES: { begins: RegExp; fields: Fields }[] = [
  {
    // 三菱UFJ BizSTATION 入出金明細.
    begins: /^\d{1,4},[^,\d]+,\d{1,3},[^,]+,[^,]+,\d{1,10},[^,]+,\d{5,8},\d,\d*,\d+,/,
    fields: fieldsOf(
      'account - account - - account - date direction kind amount - - - memo name - - description memo',
    ),
  },
];
