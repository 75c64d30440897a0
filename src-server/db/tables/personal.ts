import type { TaxTotal } from '@shared/api/masters/tariffs';
import type { ContractId, InvoiceId } from '../known';
import type { Identified } from './columns';

export interface PersonalTables {
  former_contractors: Identified & {
    contract_id: ContractId;
    name: string;
    last_entry_id: number;
    left_at: Date | null;
  };
  receipts: Identified & {
    invoice_id: InvoiceId;
    issue_no: number;
    tenure: number;
    recipient_name: string;
    amount: number;
    taxes: TaxTotal[];
    payment_ids: number[];
    issued_at: Date;
    issued_by: string;
  };
}
