import type { Generated, GeneratedAlways } from 'kysely';
import { BankAccountType, BillRecipient, MandateStatus } from '@shared/enums/contracts';
import type { IsoDate, Month } from '@shared/japanese/calendar';
import { PayerKind, PayerType } from '@shared/enums/payers';
import { PaymentType } from '@shared/enums/billing';
import type { ContractId, CustomerId, PayerId, PersonId } from '../known';
import type { Identified, Owned, Versioned } from './columns';
import type { MandateStep, NewCode } from '@shared/enums/debits';

export interface PayerTables {
  payers: Versioned<PayerId> & {
    kind: GeneratedAlways<PayerKind>;
    /** The facility itself, or the contract's. A named payer has none. */
    customer_id: CustomerId | null;
    contract_id: ContractId | null;
    payment_type: PaymentType;
    /** A named payer is its own "other recipient". */
    bill_recipient: Generated<BillRecipient>;
    recipient_name: string | null;
    recipient_postal_code: string | null;
    recipient_address: string | null;
    paperless: Generated<boolean>;
    due_months: number | null;
    due_day: number | null;
    code: string | null;
    payer_type: PayerType | null;
    kana: string | null;
    name_key: string | null;
    kana_key: string | null;
    phone: string | null;
    person_id: PersonId | null;
    note: string | null;
    retired: Generated<boolean>;
  };
  mandates: Owned & {
    payer_id: PayerId;
    bank_code: string;
    branch_code: string;
    account_type: BankAccountType;
    account_number: string;
    holder: string;
    status: MandateStatus;
    customer_no: Generated<string>;
    first_code: Generated<NewCode>;
    /** When its form began to wait for the post. */
    entered_on: IsoDate | null;
    sent_on: IsoDate | null;
    /** The family printed the form, and none was posted. */
    self_printed: Generated<boolean>;
    returned_on: IsoDate | null;
    submitted_on: IsoDate | null;
    approved_on: IsoDate | null;
    rejected_on: IsoDate | null;
    rejection: string | null;
    /** Null unless it is 依頼中. */
    step: GeneratedAlways<MandateStep | null>;
  };
  main_payers: Owned & { contract_id: ContractId; month: Month; payer_id: PayerId };
  fees: Owned & { payment_type: PaymentType | null; name: string; amount: number };
  deposits: Identified & {
    contract_id: ContractId;
    payer_id: PayerId;
    tenure: Generated<number>;
    amount: number;
    entry_on: IsoDate;
    booked_on: IsoDate;
    method: PaymentType;
    payment_id: number | null;
    heir_id: PayerId | null;
    note: string | null;
    entered_by: string;
  };
  /** A view. */
  payer_contracts: Owned & { payer_id: PayerId; contract_id: ContractId };
  /** A view. */
  held_payers: Owned & { payer_id: PayerId };
}
