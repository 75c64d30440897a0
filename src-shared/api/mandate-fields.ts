import * as z from 'zod';
import { BankAccountType, MandateStatus } from '../enums/contracts';
import { hasYuchoSymbol, parseAccountNumber, parseBranch, YUCHO } from '../japanese/bank-account';
import * as field from './kit/fields';

const digitsAsTyped = field.text(20).meta({ examples: ['001'] });

/** How long a branch and a number are depends on the bank, so they are read together. */
export const mandateFields = z
  .object({
    bank_code: field.digits(4),
    branch_code: digitsAsTyped,
    account_type: field.choice(BankAccountType),
    account_number: digitsAsTyped,
    holder: field.accountHolder,
    status: field.choice(MandateStatus),
  })
  .transform((mandate, context) => {
    const branch = parseBranch(mandate.branch_code, mandate.bank_code === YUCHO);
    const symbol =
      branch.ok && hasYuchoSymbol({ ...mandate, branch_code: branch.value }) ? branch.value : null;
    const number = parseAccountNumber(mandate.account_number, symbol);
    if (branch.ok && number.ok)
      return { ...mandate, branch_code: branch.value, account_number: number.value };
    const [name, parsed] = branch.ok ? ['account_number', number] : ['branch_code', branch];
    if (!parsed.ok)
      context.issues.push({ code: 'custom', message: parsed.error, path: [name], input: mandate });
    return z.NEVER;
  });
