import type { PayerId, PersonId } from '../known';
import type { Identified } from './columns';

export interface MailTables {
  mail_addresses: Identified & {
    person_id: PersonId | null;
    payer_id: PayerId | null;
    address: string;
    proved_at: Date | null;
    refused_at: Date | null;
  };
}
