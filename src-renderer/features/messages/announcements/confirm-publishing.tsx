import { call } from '@renderer/platform/api';
import { confirm } from '@renderer/ui/confirm';
import { Facts } from '@renderer/ui/facts';
import { countReaders, createAnnouncement } from '@shared/api/messages/announcements';
import type { Input } from '@shared/api/kit/endpoint';
import { Reach, READERS, Timing, type Reader } from '@shared/enums/announcements';
import { formatNumber } from '@shared/japanese/format';

/** Says who will read it and how many. A draft reaches nobody, and is not asked about. */
export async function confirmPublishing(typed: Input<typeof createAnnouncement>): Promise<boolean> {
  const values = createAnnouncement.input.parse(typed);
  const { timing, to_office, to_staff, to_families, reach, customer_ids } = values;
  const readers = (Object.keys(READERS) as Reader[]).filter((reader) => values[reader]);
  if (timing === Timing.draft || readers.length === 0) return true;

  const { data } = await call(countReaders, { to_office, to_staff, to_families, reach, customer_ids });
  const items = {
    対象の法人: reach === Reach.all ? 'すべての法人' : `選んだ${customer_ids.length}法人`,
    ...Object.fromEntries(readers.map((reader) => [READERS[reader], `${formatNumber(data[reader])}人`])),
  };
  const verb = timing === Timing.now ? '公開' : '予約';
  return confirm({
    title: `このお知らせを${verb}しますか？`,
    body: <Facts items={items} />,
    action: `${verb}する`,
  });
}
