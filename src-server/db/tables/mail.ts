import type { Generated, GeneratedAlways } from 'kysely';
import type { PayerId, PersonId } from '../known';
import type { Identified } from './columns';

export interface MailTables {
  mail_addresses: Identified & {
    person_id: PersonId | null;
    payer_id: PayerId | null;
    address: string;
    account_id: number | null;
    token_hash: string | null;
    code: string | null;
    tries: Generated<number>;
    expires_at: Date | null;
    proved_at: Date | null;
    proved: GeneratedAlways<boolean>;
    refused_at: Date | null;
    stop_key: Generated<string>;
  };
}
