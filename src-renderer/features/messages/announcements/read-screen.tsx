import { Card } from '@mui/material';
import type { ReactElement } from 'react';
import { useParams } from 'react-router-dom';
import { AnnouncementText } from '@renderer/entities/announcement/announcement-text';
import { useOpenAnnouncement } from '@renderer/entities/announcement/received';
import { useMay } from '@renderer/entities/login/login';
import { LinkButton } from '@renderer/ui/links';
import { LoadedPage } from '@renderer/ui/loaded';
import { Page } from '@renderer/ui/page';
import { updateAnnouncement } from '@shared/api/messages/announcements';
import { pathTo } from '@shared/screens/screens';

export default function ReadScreen(): ReactElement {
  const { id = '' } = useParams();
  const edits = useMay(updateAnnouncement);
  return (
    <LoadedPage query={useOpenAnnouncement(id)}>
      {({ data }) => (
        <Page
          narrow
          title={data.title}
          actions={
            <>
              {edits && <LinkButton to={pathTo('announcement.edit', { id })}>宛先の確認・編集</LinkButton>}
              <LinkButton variant="outlined" to={pathTo('announcement.history')}>
                お知らせの一覧
              </LinkButton>
            </>
          }
        >
          <Card sx={{ p: 3 }}>
            <AnnouncementText {...data} />
          </Card>
        </Page>
      )}
    </LoadedPage>
  );
}
