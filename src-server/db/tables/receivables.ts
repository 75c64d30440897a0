import type { InvoiceLine, Issuer, TaxTotal } from '@shared/api/invoice-parts';
import type { EntryKind, PaymentType, Rounding, TaxBasis } from '@shared/enums/billing';
import type { IsoDate, Month } from '@shared/japanese/calendar';
import type { Identified, Owned } from './columns';

export interface ReceivableTables {
  payers: Identified & { customer_id: number; contract_id: number | null };
  invoices: Identified & {
    number: number;
    month: Month;
    payer_id: number;
    issued_on: IsoDate;
    due_on: IsoDate;
    payment_type: PaymentType;
    contract_no: string | null;
    customer_code: string;
    customer_name: string;
    recipient_name: string;
    recipient_postal_code: string | null;
    recipient_address: string | null;
    issuer: Issuer;
    tax_basis: TaxBasis;
    rounding: Rounding;
    taxes: TaxTotal[];
    total: number;
    replaces_id: number | null;
    reissue_reason: string | null;
  };
  invoice_lines: Owned & InvoiceLine & { invoice_id: number; line_no: number };
  unbilled_months: Owned & { contract_id: number; month: Month; payer_id: number };
  ledger_entries: Identified & {
    payer_id: number;
    kind: EntryKind;
    amount: number;
    entry_on: IsoDate;
    due_on: IsoDate | null;
    invoice_id: number | null;
    reverses_id: number | null;
    fee_of_id: number | null;
    method: PaymentType | null;
    payment_no: string | null;
    contract_id: number | null;
    note: string | null;
  };
  allocations: Identified & { payer_id: number; debit_id: number; credit_id: number; amount: number };
  balances: Owned & { payer_id: number; amount: number };
  open_items: Owned & { payer_id: number; entry_id: number; remaining: number; owed_from: IsoDate };
}
