import type { Generated } from 'kysely';
import type { IsoDate } from '@shared/japanese/calendar';
import type { PayerId } from '../known';
import type { Identified, Owned } from './columns';

/** Opens one invoice or reminder with no account, through its last day. */
export interface PayLink {
  url: string;
  expires_on: IsoDate;
}

export interface LinkTables {
  link_keys: Owned & { secret: string };
  link_withdrawals: Identified & { payer_id: PayerId; withdrawn_at: Date; withdrawn_by: string };
  served_site: {
    singleton: Generated<boolean>;
    url: string;
    card_company_id: number | null;
    sends_sms: boolean;
    sends_mail: boolean;
  };
}
