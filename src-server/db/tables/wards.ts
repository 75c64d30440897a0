import type { Generated } from 'kysely';
import type { Identified } from './columns';

export interface WardTables {
  ward_entries: Identified & {
    customer_id: number;
    contract_id: number;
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
}
