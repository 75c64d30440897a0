import type { Generated } from 'kysely';
import type { TokenAccess } from '@shared/enums/accounts';
import type { Role } from '@shared/enums/roles';
import type { ContractId, CustomerId, PersonId } from '../known';
import type { Identified, Owned, Retirable, Versioned } from './columns';

export interface AccessTables {
  sections: Retirable & { customer_id: CustomerId | null };
  accounts: Versioned & {
    role: Role;
    name: string;
    login: string;
    password_hash: string | null;
    customer_id: CustomerId | null;
    person_id: PersonId | null;
    section_id: number | null;
    is_owner: Generated<boolean>;
    stands_for: number | null;
    disabled_at: Date | null;
  };
  account_wards: Owned & { account_id: number; ward_id: number };
  logins: Identified & {
    account_id: number;
    acting_as: number | null;
    by_code: Generated<boolean>;
    token_hash: string;
    created_at: Date;
    last_seen_at: Date;
    expires_at: Date;
    address: string | null;
    user_agent: string | null;
  };
  authenticators: Owned & {
    account_id: number;
    secret: string | null;
    pending_secret: string | null;
    last_step: Generated<number>;
  };
  recovery_codes: Owned & { account_id: number; code_hash: string };
  password_tokens: Owned & { token_hash: string; account_id: number; sent_to: string; expires_at: Date };
  sms_codes: Owned & {
    token_hash: string;
    purpose: 'signIn' | 'entry' | 'mobileChange';
    subject_id: number | null;
    mobile: string;
    code_hash: string;
    message_id: number | null;
    tries: Generated<number>;
    sent_at: Date;
    expires_at: Date;
  };
  proved_numbers: { ticket_hash: string; mobile: string; expires_at: Date };
  api_tokens: Identified & {
    account_id: number;
    name: string;
    access: TokenAccess;
    /** The one facility whose census it sends. */
    customer_id: CustomerId | null;
    token_hash: string;
    ending: string;
    created_at: Date;
    expires_at: Date;
    last_used_at: Date | null;
    revoked_at: Date | null;
  };
  relatives: Identified & {
    contract_id: ContractId;
    invited_by: number;
    name: string;
    mobile: string;
    person_id: PersonId | null;
    expires_at: Date;
  };
  throttles: { key: string; attempts: number; expires_at: Date };
  job_runs: { name: string; finished_at: Date; failed: boolean };
  outbox: Identified & {
    channel: 'mail' | 'sms';
    recipient: string;
    subject: string | null;
    body: string | null;
    secret_until: Date | null;
    send_until: Date | null;
    status: Generated<'waiting' | 'sent' | 'failed' | 'cancelled'>;
    attempts: Generated<number>;
    next_attempt_at: Date;
    last_error: string | null;
    created_at: Date;
    settled_at: Date | null;
    urgent: Generated<boolean>;
    held: Generated<boolean>;
    claimed_at: Date | null;
    report_key: string | null;
    provider_id: string | null;
    check_at: Date | null;
    delivered_at: Date | null;
  };
  sender_faults: { channel: 'mail' | 'sms'; code: string; since: Date };
  restores: { restored_at: Date; last_payer_id: number };
}
