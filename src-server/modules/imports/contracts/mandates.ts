import { MandateStatus } from '@shared/enums/contracts';
import { hasYuchoSymbol, parseAccountNumber, parseBranch, YUCHO } from '@shared/japanese/bank-account';
import { needsMandate } from '@shared/rules/payment-traits';
import { PaymentType } from '@shared/enums/billing';
import { parseAccountHolder } from '@shared/japanese/text';
import { upTo } from '@shared/api/kit/fields';
import type { GivenMandate } from '@server/modules/stays/stay/mandate-store';
import type { Report } from '../report';
import { staysWithdrawn } from '../withdrawn';

import * as cell from '../kinds/cells';
import * as words from '../kinds/words';
import { clearable, optional, type RowOf } from '../kinds/kind';

export const ACCOUNT_COLUMNS = {
  bank_code: clearable('銀行コード', cell.digits(4)),
  branch_code: clearable('支店コード', cell.branch),
  account_type: clearable('預金種目', words.accountType),
  account_number: clearable('口座番号', cell.accountNumber),
  holder: clearable('口座名義', (text) => upTo(60, parseAccountHolder(text))),
  // Not plain 顧客番号, which many lists have for something else.
  debit_customer_no: optional('振替顧客番号', cell.digits(20)),
};

/** A row of contracts or of payers. */
type PayingRow = RowOf<typeof ACCOUNT_COLUMNS> & {
  payment_type: PaymentType | undefined;
  restore: true | undefined;
};

/** A spreadsheet keeps 15 digits of a number. A real one may end in zeros too, so this cannot be refused. */
const MAY_BE_ROUNDED = /^0*[1-9]\d{14}0+$/;

const ACCOUNT = ['bank_code', 'branch_code', 'account_type', 'account_number', 'holder'] as const;

/** As `withdrawn_rows` knows an account. ゆうちょ's 番号 is stored without the zeros that its cell was given. */
export function accountKeyOf({
  bank_code,
  branch_code,
  account_number,
}: PayingRow): (string | null | undefined)[] {
  return [
    bank_code,
    branch_code,
    branch_code?.length === 5 ? account_number?.replace(/^0+/, '') : account_number,
  ];
}

/** The mandate to write for a payer, or null if what is stored stays. */
export function mandateOf(
  report: Report,
  row: PayingRow,
  stored: GivenMandate | undefined,
  isWithdrawn: boolean,
): GivenMandate | null {
  const { debit_customer_no: customer_no } = row;
  if (!customer_no && ACCOUNT.every((key) => !row[key])) {
    if (!stored && needsMandate(row.payment_type)) {
      report.notice(row, 'payment_type', '口座の入力がありません。登録するまで引き落としはできません');
    }
    return null;
  }

  if (customer_no && customer_no !== stored?.customer_no && MAY_BE_ROUNDED.test(customer_no))
    report.notice(
      row,
      'debit_customer_no',
      '16桁目からが0です。Excel が丸めていないか、元の番号と比べてください',
    );

  const account = ACCOUNT.map(
    (key) => [key, row.has.has(key) ? row[key] : (row[key] ?? stored?.[key])] as const,
  );
  const missing = account.filter(([, value]) => !value);
  for (const [key] of missing) report.error(row, key, '口座を登録するには、この項目も必要です');
  if (missing.length > 0) return null;

  const mandate = { ...Object.fromEntries(account), status: MandateStatus.active } as GivenMandate;
  const branch = parseBranch(mandate.branch_code, mandate.bank_code === YUCHO);
  // The cell was padded to seven digits, which a 番号 is not.
  const number = hasYuchoSymbol(mandate)
    ? parseAccountNumber(mandate.account_number.replace(/^0+/, ''), mandate.branch_code)
    : parseAccountNumber(mandate.account_number, null);
  if (!branch.ok) report.error(row, 'branch_code', branch.error);
  if (!number.ok) report.error(row, 'account_number', number.error);
  if (!branch.ok || !number.ok) return null;
  mandate.account_number = number.value;
  if (stored && ACCOUNT.every((key) => mandate[key] === stored[key]))
    return customer_no && customer_no !== stored.customer_no
      ? { ...mandate, status: stored.status, customer_no }
      : null;
  const isOther = mandate.account_number !== stored?.account_number;
  if (isOther && isWithdrawn && staysWithdrawn(report, row, 'account_number', '口座')) return null;
  if (isOther && stored)
    report.notice(
      row,
      'account_number',
      '新しい口座を有効として登録します。銀行の手続きがまだなら、依頼中にして依頼書を送ってください',
    );
  return { ...mandate, customer_no };
}

export function noteNewMethod(report: Report, row: PayingRow, stored: PaymentType | undefined): void {
  const { payment_type } = row;
  if (stored && payment_type && stored !== payment_type)
    report.notice(
      row,
      'payment_type',
      `「${PaymentType.labelOf(stored)}」から「${PaymentType.labelOf(payment_type)}」に変わります`,
    );
}
