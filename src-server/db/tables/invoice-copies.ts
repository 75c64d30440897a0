import type { StoreTables } from './store';
import type { Selectable } from 'kysely';
import type { IsoDate, Month } from '@shared/japanese/calendar';
import { PaymentType } from '@shared/enums/billing';
import type { InvoiceId } from '../known';
import type { Owned } from './columns';
import type { PayLink } from './links';

/** The company's settings that an invoice's paper shows. */
export interface PaperSettings {
  store: Selectable<StoreTables['store_settings']> | null;
  /** The usual day of the month for debits, once that is set. */
  debit_day: number | null;
  /** The address of the families' pages, if a card is taken there. */
  card_site: string | null;
}

export interface Collection {
  wanted: PaymentType;
  /** The day of the debit that the bank has been asked for. */
  debit_on: IsoDate | null;
  debit_failure: string | null;
  /** The day on which the saved card is to be charged. */
  card_on: IsoDate | null;
}

/** An earlier invoice that is not yet paid or, with no number, the opening balance. */
export interface EarlierDebt {
  number: number | null;
  month: Month | null;
  due_on: IsoDate | null;
  remaining: number;
}

/** All that an invoice's paper says which can change after its issue. */
export interface PaperState extends Collection, PaperSettings {
  printed_on: IsoDate;
  card_failure: string | null;
  link: PayLink | null;
  replaced_by_number: number | null;
  /** Payments and credit set against it. A write-off is neither, and is not the payer's business. */
  applied: number;
  earlier: EarlierDebt[];
  /** For a main payer: what others were billed for the same users in the invoice's month, as priced. */
  by_others: number;
}

export interface InvoiceCopyTables {
  invoice_issues: Owned & {
    first_number: number;
    last_number: number;
    issued_at: Date;
    last_entry_id: number;
    last_allocation_id: number;
    settings: PaperSettings;
  };
  issued_methods: Owned & Collection & { invoice_id: InvoiceId };
  posted_copies: Owned & { file_id: number; invoice_id: InvoiceId; drawn_at: Date; standing: PaperState };
}
