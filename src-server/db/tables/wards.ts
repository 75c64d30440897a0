import type { Generated } from 'kysely';
import type { Month } from '@shared/japanese/calendar';
import type { ContractId, CustomerId } from '../known';
import type { Identified } from './columns';

export interface WardTables {
  ward_entries: Identified & {
    customer_id: CustomerId;
    contract_id: ContractId;
    ward_id: number | null;
    label: string;
    summary: string;
    before: object;
    after: object;
    by_head_office: boolean;
    account_id: number | null;
    entered_by: string;
    entered_at: Date;
    undone: Generated<boolean>;
  };
  sign_offs: Identified & {
    customer_id: CustomerId;
    month: Month;
    digests: Record<string, string>;
    signed_by: string;
    signed_at: Date;
    touched: Generated<boolean>;
  };
}
