// A row that was written before the contractor changed speaks of the old one, whose details must not go to the new.
import { searchKey } from '@shared/japanese/text';
import type { Report } from '../report';
import { staysWithdrawn, type IsWithdrawn } from '../withdrawn';
import type { ContractRow } from './columns';
import type { StoredContract } from './load-contracts';
import { isSelf } from './parties';

const OF_CONTRACTOR = [
  ...['contractor_code', 'contractor_name', 'contractor_kana', 'relationship'],
  ...['postal_code', 'address', 'phone', 'mobile'],
  ...['recipient_name', 'recipient_postal_code', 'recipient_address'],
  ...['payer_code', 'payment_type', 'bank_code', 'branch_code', 'account_type', 'account_number', 'holder'],
  'debit_customer_no',
];

/** The code or the name of whoever the row takes to be the contractor. */
export function signerIn({ contractor_code, contractor_name: name, user_name }: ContractRow): string {
  return contractor_code ?? searchKey(!name || isSelf(name) ? user_name : name);
}

export function withoutFormerContractor(
  report: Report,
  row: ContractRow,
  stored: StoredContract | undefined,
  isWithdrawn: IsWithdrawn,
): ContractRow {
  const { contractor, user } = stored ?? {};
  if (!stored || !contractor || [contractor.code, contractor.name_key].includes(signerIn(row))) return row;
  const without = (keys: string[]): ContractRow => ({
    ...row,
    ...Object.fromEntries(keys.map((key) => [key, undefined])),
  });

  if (isWithdrawn(stored.contract.id, signerIn(row)))
    return staysWithdrawn(report, row, 'contractor_name', '契約者とその連絡先・支払方法')
      ? without(OF_CONTRACTOR)
      : row;
  // Beside an empty 契約者氏名, an address is the user's own.
  const isEmpty = row.has.has('contractor_name') && row.contractor_name === undefined && !row.contractor_code;
  if (!isEmpty || contractor === user) return row;
  report.notice(
    row,
    'contractor_name',
    `空欄なので、契約者「${contractor.name}」とその連絡先は変えません。利用者が契約者になるなら「本人」と入力してください`,
  );
  return without(OF_CONTRACTOR.slice(0, OF_CONTRACTOR.indexOf('recipient_name')));
}
