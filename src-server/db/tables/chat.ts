import type { Generated } from 'kysely';
import type { ChatSide, ThreadKind } from '@shared/enums/chat';
import type { ContractId, CustomerId, PersonId } from '../known';
import type { Identified } from './columns';

export interface ChatTables {
  chat_threads: Identified &
    Record<`${ChatSide}_${'read' | 'unread'}`, Generated<number>> & {
      kind: ThreadKind;
      customer_id: CustomerId | null;
      person_id: PersonId | null;
      contract_id: ContractId | null;
      ward_id: number | null;
      last_number: Generated<number>;
      last_message_id: number | null;
      last_side: ChatSide | null;
      remind_at: Date | null;
    };
  chat_messages: Identified & {
    thread_id: number;
    number: number;
    key: string;
    side: ChatSide;
    sender_name: string;
    body: string;
    sent_at: Date;
  };
}
