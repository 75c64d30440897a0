import type { Generated } from 'kysely';
import type { UserPayload } from '@shared/api/entry';
import type { Relationship } from '@shared/enums/people';
import type { Identified, Owned } from './columns';

export interface EntryTables {
  entry_links: Identified & {
    contract_id: number;
    token_hash: string;
    mobile: string;
    sent_at: Date;
    sent_by: string;
    message_id: number | null;
    expires_at: Date;
  };
  entries: Identified & {
    token_hash: string;
    customer_id: number | null;
    entry_code_id: number | null;
    link_id: number | null;
    draft: UserPayload | null;
    draft_id: number | null;
    mobile: string | null;
    proved: Generated<boolean>;
    account_id: number | null;
    borrowed: Generated<boolean>;
    user_id: number | null;
    relationship: Relationship | null;
    ward_id: number | null;
    room: string | null;
    contract_id: number | null;
    sent_digest: string | null;
    expires_at: Date;
  };
  added_users: Identified & { account_id: number; person_id: number; relationship: Relationship | null };
  agreed_terms: Owned & { version: string; body: string };
  consents: Identified & {
    contract_id: number;
    signer_id: number;
    signer_name: string;
    relationship: Relationship;
    mobile: string;
    agreed_at: Date;
    terms_version: string;
    prices: string;
    rules: string;
  };
}
