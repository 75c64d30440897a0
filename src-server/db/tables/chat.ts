import type { Generated } from 'kysely';
import type { ChatSide, ThreadKind } from '@shared/enums/chat';
import type { Identified } from './columns';

export interface ChatTables {
  chat_threads: Identified &
    Record<`${ChatSide}_${'read' | 'unread'}`, Generated<number>> & {
      kind: ThreadKind;
      customer_id: number | null;
      person_id: number | null;
      contract_id: number | null;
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
