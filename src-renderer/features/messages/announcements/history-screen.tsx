import type { ReactElement } from 'react';
import { FlagFilter } from '@renderer/ui/list/filters';
import { ListView } from '@renderer/ui/list/list-view';
import { Page } from '@renderer/ui/page';
import { StatusChip } from '@renderer/ui/status-chip';
import { receivedAnnouncements } from '@shared/api/messages/received-announcements';
import { formatDate, formatInstant } from '@shared/japanese/format';
import { pathTo } from '@shared/screens/screens';

export default function HistoryScreen(): ReactElement {
  return (
    <Page title="お知らせ" narrow>
      <ListView
        list={receivedAnnouncements}
        live="announcements"
        searchHint="件名・本文"
        empty="お知らせはありません。"
        linkOf={({ id }) => pathTo('announcement.show', { id })}
        filters={<FlagFilter name="unread" label="未読のみ" />}
        columns={[
          { label: '件名', cell: ({ title, unread }) => (unread ? <strong>{title}</strong> : title) },
          { label: '未読', cell: ({ unread }) => unread && <StatusChip label="未読" tone="error" /> },
          {
            label: '公開日時',
            sort: 'publish_at',
            nowrap: true,
            cell: (row) => formatInstant(row.publish_at),
          },
          { label: '掲載期限', nowrap: true, cell: (row) => row.expires_on && formatDate(row.expires_on) },
        ]}
      />
    </Page>
  );
}
