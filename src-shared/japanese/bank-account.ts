import { parseFixedDigits } from './numbers';
import { accept, refuse, type Parsed } from './parsed';
import { toHalfWidth } from './text';

export const YUCHO = '9900';

export interface AccountNumbers {
  bank_code: string;
  branch_code: string;
  account_number: string;
}

/** A ゆうちょ account given by 記号 and 番号, which are kept as entered in place of the branch and the number. */
export function hasYuchoSymbol({ bank_code, branch_code }: Omit<AccountNumbers, 'account_number'>): boolean {
  return bank_code === YUCHO && branch_code.length === 5;
}

/** A branch's code, or with `yucho` a 記号 too. */
export function parseBranch(text: string, yucho: boolean): Parsed<string> {
  const typed = toHalfWidth(text);
  if (!yucho || typed.length <= 3) return parseFixedDigits(text, 3);
  return /^[01]\d{3}0$/.test(typed)
    ? accept(typed)
    : refuse('記号は、1か0で始まり0で終わる5桁の数字で入力してください');
}

export function parseAccountNumber(text: string, symbol: string | null): Parsed<string> {
  if (symbol === null) return parseFixedDigits(text, 7);
  const typed = toHalfWidth(text);
  if (symbol.startsWith('0'))
    return /^\d{1,6}$/.test(typed) ? accept(typed) : refuse('番号は6桁までの数字で入力してください');
  return /^\d{1,7}1$/.test(typed)
    ? accept(typed)
    : refuse('番号は、1で終わる8桁までの数字で入力してください');
}

/** 銀行 0001 支店 001 普通 1234567 */
export function formatAccount(account: AccountNumbers, type: string): string {
  const { bank_code, branch_code, account_number } = account;
  const parts = hasYuchoSymbol(account)
    ? ['ゆうちょ', `記号 ${branch_code}`, `番号 ${account_number}`]
    : [`銀行 ${bank_code}`, `支店 ${branch_code}`, `${type} ${account_number}`];
  return parts.join('\u3000');
}
