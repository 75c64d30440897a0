import type { Generated } from 'kysely';
import type { Schedule } from '@shared/api/collection/reminder-schedule';
import type { LeftOut, LetterFileState, LetterForm, ReminderChannel } from '@shared/enums/arrears';
import type { IsoDate } from '@shared/japanese/calendar';
import type { Instalment } from '@shared/rules/instalments';
import type { PayerId } from '../known';
import type { Identified, Owned } from './columns';

type OfPayer = Identified & { payer_id: PayerId };

export interface ArrearsTables {
  reminders: OfPayer & {
    run_id: number;
    stage: number;
    stage_name: string;
    pay_by: IsoDate;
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
    file_id: number | null;
  };
  reminder_schedules: Owned & Schedule & { saved_at: Date; planned_on: IsoDate | null };
  reminder_queue: OfPayer & {
    send_on: IsoDate;
    stage: number;
    stage_name: string;
    channel: ReminderChannel;
    amount: number;
    reason: LeftOut | null;
    detail: string | null;
  };
  letter_files: Identified & {
    form: LetterForm;
    unattended: boolean;
    made_at: Date;
    made_by: string;
    state: LetterFileState;
  };
  instalment_plans: OfPayer & {
    made_on: IsoDate;
    made_by: string;
    agreed_with: string;
    note: string | null;
    debt_keys: string[];
    after_entry_id: number;
    instalments: Instalment[];
    withdrawn_on: IsoDate | null;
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
