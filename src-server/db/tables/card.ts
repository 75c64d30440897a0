import type { Generated } from 'kysely';
import type { PayerId } from '../known';
import type { Identified, Owned } from './columns';

export interface CardTables {
  checkouts: Identified & {
    account_id: number;
    key: string;
    session_id: string | null;
    url: string | null;
    amount: number;
    status: Generated<'open' | 'paid' | 'expired'>;
    created_at: Date;
    returned: Generated<number>;
    version: Generated<number>;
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
