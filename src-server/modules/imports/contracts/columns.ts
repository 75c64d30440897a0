import { upTo } from '@shared/api/kit/fields';
import { parseDate } from '@shared/japanese/dates';
import { parseMobile, parsePhone, parsePostalCode } from '@shared/japanese/numbers';
import { parseAccountHolder } from '@shared/japanese/text';
import * as cell from '../kinds/cells';
import { defaulted, optional, required, type RowOf } from '../kinds/kind';
import * as words from '../kinds/words';

export const COLUMNS = {
  contract_no: required('契約番号', cell.code),
  customer_code: required('施設コード', cell.code),
  user_name: required('利用者氏名', cell.text(60)),
  user_kana: required('利用者カナ', cell.kana),
  menu_code: required('メニューコード', cell.code),
  start_on: required('開始日', parseDate),
  end_on: optional('終了日', parseDate),
  quantity: defaulted('数量', cell.quantity, 1),
  ward: optional('病棟', cell.text(50)),
  room: optional('部屋', cell.room),
  user_code: optional('利用者コード', cell.code),
  birthday: optional('生年月日', parseDate),
  gender: optional('性別', words.gender),
  contractor_code: optional('契約者コード', cell.code),
  contractor_name: optional('契約者氏名', cell.text(60)),
  contractor_kana: optional('契約者カナ', cell.kana),
  relationship: optional('続柄', words.relationship),
  postal_code: optional('郵便番号', parsePostalCode),
  address: optional('住所', cell.text(200)),
  phone: optional('電話番号', parsePhone),
  mobile: optional('携帯番号', parseMobile),
  end_reason: optional('終了理由', words.endReason),
  payment_type: optional('支払方法', words.paymentType),
  bank_code: optional('銀行コード', cell.digits(4)),
  branch_code: optional('支店コード', cell.branch),
  account_type: optional('預金種目', words.accountType),
  account_number: optional('口座番号', cell.accountNumber),
  holder: optional('口座名義', (text) => upTo(60, parseAccountHolder(text))),
};
export type ContractRow = RowOf<typeof COLUMNS>;

const OF_DETAIL = ['menu_code', 'start_on', 'end_on', 'quantity'];

/** The columns that describe the contract itself, on which all its rows must agree. */
export const OF_CONTRACT = Object.keys(COLUMNS).filter(
  (key) => !OF_DETAIL.includes(key),
) as (keyof typeof COLUMNS)[];
