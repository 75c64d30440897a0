import { BankAccountType } from '@shared/enums/contracts';
import { YuchoForm } from '@shared/enums/debits';
import { hasYuchoSymbol } from '@shared/japanese/bank-account';
import type { BankAccount } from '@server/db/tables/banking';

/** The account as a request writes it. Null for a 振替口座 in the agents' form, for which no rule is known. */
export function accountInFile(account: BankAccount, form: YuchoForm): BankAccount | null {
  const { bank_code, branch_code: symbol, account_type, account_number } = account;
  if (!hasYuchoSymbol(account)) return { bank_code, branch_code: symbol, account_type, account_number };
  const general = symbol.startsWith('1');
  if (form === YuchoForm.agent && !general) return null;
  return {
    bank_code,
    branch_code: form === YuchoForm.agent ? symbol.slice(1, 4) : symbol.slice(1, 3) + (general ? '8' : '9'),
    account_type: general ? BankAccountType.ordinary : BankAccountType.current,
    account_number: (general ? account_number.slice(0, -1) : account_number).padStart(7, '0'),
  };
}

export const accountKey = ({ bank_code, branch_code, account_number }: BankAccount): string =>
  bank_code + branch_code + account_number;
