// Every foreign key to `people`, and what a merge does with it. A test compares this with the database's catalogue.
import { sql, type Expression } from 'kysely';
import type { Table } from '@server/db/schema';

export interface PersonReference {
  table: Table;
  column: string;
  /** What the preview and the history call these rows. */
  label: string;
  /** Words for one row. Without any, rows are only counted. */
  name?: Expression<unknown>;
  /** The column that identifies a row, if it is not `id`. */
  key?: string;
  /** The columns that are unique together with the person. A row whose like the kept person has is dropped. */
  uniqueWith?: readonly string[];
  /** The table has a version, which moves on so that an open form is refused. */
  versioned?: true;
}

const contractName = sql`contract_no || ' ' || (select name from customers where id = customer_id)`;

/** These are pointed at the kept person. A new foreign key needs one line here. */
export const REPOINTED: readonly PersonReference[] = [
  { table: 'contracts', column: 'user_id', label: '利用者としての契約', name: contractName, versioned: true },
  {
    table: 'contracts',
    column: 'contractor_user_id',
    label: '契約者としての契約',
    name: contractName,
    versioned: true,
  },
  { table: 'accounts', column: 'person_id', label: 'マイページ', name: sql`login`, versioned: true },
  { table: 'relatives', column: 'invited_by', label: '招待したご家族', name: sql`name` },
  { table: 'relatives', column: 'person_id', label: '招待された契約' },
  { table: 'payer_confirmations', column: 'person_id', label: '支払者の確認', uniqueWith: ['contract_id'] },
  { table: 'payers', column: 'person_id', label: '請求先', name: sql`recipient_name`, versioned: true },
  { table: 'person_registrations', column: 'person_id', label: '法人による登録' },
  { table: 'consents', column: 'signer_id', label: '申込みの同意' },
  { table: 'entries', column: 'user_id', label: '入力途中の申込み' },
  { table: 'added_users', column: 'person_id', label: 'ご家族による登録', uniqueWith: ['account_id'] },
  { table: 'chat_threads', column: 'person_id', label: 'チャット' },
  { table: 'inquiries', column: 'caller_id', label: '問い合わせ', name: sql`subject`, versioned: true },
  {
    table: 'mail_addresses',
    column: 'person_id',
    label: 'メールアドレス',
    name: sql`address`,
    uniqueWith: ['proved'],
  },
  { table: 'merges', column: 'person_id', label: '以前に統合したコード', name: sql`from_code` },
];

/** These go with the folded record. Triggers work them out again, and `mergePeople` carries dismissals over. */
export const REBUILT: readonly string[] = ['collate_pairs.person_id', 'collate_pairs.other_id'];
