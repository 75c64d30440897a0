import type { IsoDate } from '@shared/japanese/calendar';
import type { PayerId } from '../known';
import type { Identified, Versioned } from './columns';

export interface StoreTables {
  store_settings: Omit<Versioned, 'id'> & {
    agent_name: string;
    issuer_code: string;
    client_code: string;
    valid_days: number | null;
    states_tax: boolean;
  };
  store_payments: Identified & {
    barcode: string;
    paid_on: IsoDate;
    paid_at: string;
    chain_code: string;
    store_code: string;
    correction: boolean;
    chain_name: string;
    amount: number;
    provisional: boolean;
    confirmed: boolean;
    cancelled: boolean;
    remit_on: IsoDate | null;
    payer_id: PayerId | null;
    payment_id: number | null;
    set_aside: string | null;
  };
}
