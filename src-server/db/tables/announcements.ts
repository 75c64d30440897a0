import type { Generated } from 'kysely';
import type { Reach, Reader } from '@shared/enums/announcements';
import type { IsoDate } from '@shared/japanese/calendar';
import type { CustomerId } from '../known';
import type { Owned, Versioned } from './columns';

export interface AnnouncementTables {
  announcements: Versioned &
    Record<Reader, boolean> & {
      title: string;
      body: string;
      reach: Reach;
      publish_at: Date | null;
      expires_on: IsoDate | null;
      withdrawn: Generated<boolean>;
      to_tell: Generated<boolean>;
      written_by: string;
      read_count: Generated<number>;
    };
  announcement_customers: Owned & { announcement_id: number; customer_id: CustomerId };
  announcement_reads: Owned & { announcement_id: number; account_id: number };
}
