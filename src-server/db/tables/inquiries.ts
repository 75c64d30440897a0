import type { GeneratedAlways } from 'kysely';
import type { AffairType, InfoSharing, InquiryStatus } from '@shared/enums/office';
import type { IsoDate } from '@shared/japanese/calendar';
import type { ContractId, CustomerId } from '../known';
import type { Versioned } from './columns';

export interface InquiryTables {
  inquiries: Versioned & {
    received_at: Date;
    received_by: string;
    caller_id: number | null;
    caller_name: string;
    caller_phone: string | null;
    contract_id: ContractId | null;
    customer_id: CustomerId | null;
    affair_type: AffairType;
    subject: string;
    question: string | null;
    answer: string | null;
    owner_id: number | null;
    status: InquiryStatus;
    follow_up_on: IsoDate | null;
    info_sharing: InfoSharing;
    words: GeneratedAlways<string>;
  };
}
