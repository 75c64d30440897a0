import type { Generated } from 'kysely';
import type { NoticeChannel, NoticeKind, NoticeStatus, SkipReason } from '@shared/enums/notices';
import type { Month } from '@shared/japanese/calendar';
import type { Identified, Owned, Versioned } from './columns';

interface Wording {
  kind: NoticeKind;
  channel: NoticeChannel;
  subject: string | null;
  body: string;
}

export interface NoticeTables {
  notice_templates: Owned & Wording & { version: Generated<number> };
  notices: Versioned &
    Wording & {
      month: Month | null;
      customer_id: number | null;
      send_at: Date;
      repeat_day: number | null;
      status: Generated<NoticeStatus>;
      scheduled_by: string;
      queued_count: number | null;
      skipped_count: number | null;
    };
  notice_deliveries: Identified & {
    notice_id: number;
    customer_id: number;
    contract_id: number | null;
    account_id: number | null;
    invoice_id: number | null;
    name: string;
    address: string | null;
    topic: string;
    skipped: SkipReason | null;
    message_id: number | null;
    handled: Generated<boolean>;
  };
}
