import { Box, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useSearchParams } from 'react-router-dom';
import { publishedOn } from '@renderer/entities/announcement/announcement-text';
import { useApi } from '@renderer/platform/queries';
import { LinkButton } from '@renderer/ui/links';
import { Loaded } from '@renderer/ui/loaded';
import { StatusChip } from '@renderer/ui/status-chip';
import { receivedAnnouncements } from '@shared/api/messages/received-announcements';
import { familyPath } from '@shared/screens/family-screens';
import { HOME } from '../../ui/back';
import { FamilyPage, Panel } from '../../ui/family-page';
import { LinkRow, Rows } from '../parts/rows';

const pagePath = (page: number): string => familyPath('users.announcement.history', { page });

export default function AnnouncementsScreen(): ReactElement {
  const [params] = useSearchParams();
  const query = useApi(
    receivedAnnouncements.page,
    { page: params.get('page'), per_page: 20 },
    { live: 'announcements' },
  );
  return (
    <FamilyPage back={HOME}>
      <Loaded query={query}>
        {({ data, meta: { current_page: page, last_page } }) => (
          <>
            <Panel>
              <Rows>
                {data.length === 0 && <Typography>お知らせはありません。</Typography>}
                {data.map(({ id, title, publish_at, unread }) => (
                  <LinkRow key={id} to={familyPath('users.announcement.show', { id })}>
                    <Box sx={{ flex: 1, minWidth: 0 }}>
                      <Box sx={{ color: 'text.secondary' }}>
                        {publishedOn(publish_at)} {unread && <StatusChip label="未読" tone="error" />}
                      </Box>
                      <Box sx={{ fontWeight: unread ? 700 : undefined }}>{title}</Box>
                    </Box>
                  </LinkRow>
                ))}
              </Rows>
            </Panel>
            {page > 1 && <LinkButton to={pagePath(page - 1)}>新しいお知らせへ</LinkButton>}
            {page < last_page && <LinkButton to={pagePath(page + 1)}>以前のお知らせへ</LinkButton>}
          </>
        )}
      </Loaded>
    </FamilyPage>
  );
}
