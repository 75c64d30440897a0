import type { Generated } from 'kysely';
import type { ReminderChannel, SentStage } from '@shared/enums/arrears';
import type { IsoDate } from '@shared/japanese/calendar';
import type { PayerId } from '../known';
import type { Identified } from './columns';

type OfPayer = Identified & { payer_id: PayerId };

export interface ArrearsTables {
  reminders: OfPayer & {
    run_id: number;
    stage: SentStage;
    channel: ReminderChannel;
    sent_on: IsoDate;
    sent_by: string;
    amount: number;
    debt_keys: string[];
    recipient_name: string;
    text: string;
    /** A `ReminderLetter`. */
    letter: object | null;
    outbox_id: number | null;
  };
  payment_promises: OfPayer & {
    made_on: IsoDate;
    made_by: string;
    promised_on: IsoDate;
    amount: number;
    note: string | null;
    after_entry_id: number;
    withdrawn: Generated<boolean>;
  };
  reminder_holds: OfPayer & {
    held_on: IsoDate;
    held_by: string;
    reason: string;
    until_on: IsoDate | null;
    released_on: IsoDate | null;
  };
}
