import type { Generated } from 'kysely';
import type { UserPayload } from '@shared/api/families/entry';
import type { Relationship } from '@shared/enums/people';
import type { ContractId, CustomerId, PersonId } from '../known';
import type { Identified, Owned } from './columns';

export interface EntryTables {
  entry_links: Identified & {
    contract_id: ContractId;
    token_hash: string;
    mobile: string;
    sent_at: Date;
    sent_by: string;
    message_id: number | null;
    expires_at: Date;
  };
  entries: Identified & {
    token_hash: string;
    customer_id: CustomerId | null;
    entry_code_id: number | null;
    link_id: number | null;
    draft: UserPayload | null;
    draft_id: PersonId | null;
    mobile: string | null;
    proved: Generated<boolean>;
    account_id: number | null;
    borrowed: Generated<boolean>;
    user_id: PersonId | null;
    relationship: Relationship | null;
    ward_id: number | null;
    room: string | null;
    contract_id: ContractId | null;
    sent_digest: string | null;
    expires_at: Date;
  };
  added_users: Identified & { account_id: number; person_id: PersonId; relationship: Relationship | null };
  agreed_terms: Owned & { version: string; body: string };
  consents: Identified & {
    contract_id: ContractId;
    signer_id: PersonId;
    signer_name: string;
    relationship: Relationship;
    mobile: string;
    agreed_at: Date;
    terms_version: string;
    prices: string;
    rules: string;
  };
}
