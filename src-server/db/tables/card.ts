import type { Generated } from 'kysely';
import type { ChargeReason, ChargeStatus } from '@shared/enums/card';
import type { IsoDate, Month } from '@shared/japanese/calendar';
import type { InvoiceId, PayerId } from '../known';
import type { Identified, Owned } from './columns';

export interface CardTables {
  checkouts: Identified & {
    /** One of these three says who pays. */
    account_id: number | null;
    link: string | null;
    card_id: number | null;
    key: string;
    session_id: string | null;
    url: string | null;
    amount: number;
    status: Generated<'open' | 'paid' | 'expired'>;
    created_at: Date;
    returned: Generated<number>;
    version: Generated<number>;
  };
  saved_cards: Identified & {
    account_id: number;
    status: Generated<'pending' | 'active' | 'ended'>;
    consent: string;
    consented_at: Date;
    consent_address: string | null;
    session_id: string;
    stripe_customer: string | null;
    payment_method: string | null;
    brand: string | null;
    last4: string | null;
    expires: Month | null;
    authentication: string | null;
    first_number: number | null;
    ended_at: Date | null;
  };
  card_charges: Identified & {
    payer_id: PayerId;
    invoice_id: InvoiceId;
    debt_id: number;
    account_id: number;
    amount: number;
    charge_on: IsoDate;
    announced_on: IsoDate;
    announcements: Generated<number>;
    message_id: number | null;
    status: Generated<ChargeStatus>;
    reason: ChargeReason | null;
    ended_on: IsoDate | null;
    checkout_id: number | null;
  };
  checkout_refunds: Owned & { checkout_id: number; payer_id: PayerId; entry_id: number };
  checkout_items: Owned & {
    checkout_id: number;
    payer_id: PayerId;
    debt_id: number;
    label: string;
    amount: number;
    payment_id: number | null;
  };
}
