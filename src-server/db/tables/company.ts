import type { Generated } from 'kysely';
import type { Rounding, TaxBasis, TaxCategory } from '@shared/enums/billing';
import type { SystemStatus } from '@shared/enums/office';
import type { IsoDate, Month } from '@shared/japanese/calendar';
import type { Addressed, Identified, Owned, Retirable, Versioned } from './columns';
import type { Disclosure } from '@shared/api/office/disclosure';

export interface CompanyTables {
  companies: Omit<Versioned, 'company_id'> & {
    name: string;
    system_status: Generated<SystemStatus>;
    stop_notice: string | null;
    totp_required: Generated<boolean>;
  };
  company_masters: Retirable &
    Addressed & {
      registration_number: string | null;
      bank_account: string | null;
      threshold_day: number | null;
      due_day: Generated<number>;
      tax_basis: TaxBasis;
      rounding: Rounding;
      terms: string | null;
      in_use: boolean;
    };
  disclosures: Owned & Disclosure;
  tax_rates: Owned & { category: TaxCategory; valid_from: IsoDate; rate: number };
  counters: Owned & { name: string; value: number };
  closed_months: Owned & {
    month: Month;
    tax_basis: TaxBasis;
    invoice_count: number;
    total: number;
    closed_at: Date;
    closed_by: string;
  };
  audit_log: Identified & {
    at: Date;
    account_id: number | null;
    actor_name: string;
    action: string;
    title: string;
    subject_table: string | null;
    subject_id: number | null;
    person_id: number | null;
    before: object | null;
    after: object | null;
    reason: string | null;
  };
  idempotency_keys: Owned & {
    account_id: number;
    key: string;
    request_hash: string;
    response: object | null;
    created_at: Date;
  };
}
