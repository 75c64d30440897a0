import type { UseQueryResult } from '@tanstack/react-query';
import { useEffect } from 'react';
import type { Output } from '@shared/api/kit/endpoint';
import {
  getReceivedAnnouncement,
  getUnreadAnnouncements,
  markAnnouncementRead,
} from '@shared/api/messages/received-announcements';
import { call } from '../../platform/api';
import { refreshAll, useApi } from '../../platform/queries';

export function useUnreadAnnouncements(): number | undefined {
  return useApi(getUnreadAnnouncements, {}, { quiet: true, live: 'announcements' }).data?.data.count;
}

/** Opening one is reading it. If the mark is lost it merely stays unread. */
export function useOpenAnnouncement(id: string): UseQueryResult<Output<typeof getReceivedAnnouncement>> {
  const query = useApi(getReceivedAnnouncement, { id });
  const unread = query.data?.data.unread;
  useEffect(() => {
    if (unread) call(markAnnouncementRead, { id }, { quiet: true }).then(refreshAll, console.warn);
  }, [id, unread]);
  return query;
}
