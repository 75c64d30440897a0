import type { ReactElement } from 'react';
import { useParams } from 'react-router-dom';
import { AnnouncementText } from '@renderer/entities/announcement/announcement-text';
import { useOpenAnnouncement } from '@renderer/entities/announcement/received';
import { Loaded } from '@renderer/ui/loaded';
import { familyPath } from '@shared/screens/family-screens';
import { FamilyPage, Panel } from '../../ui/family-page';

export default function AnnouncementScreen(): ReactElement {
  const { id = '' } = useParams();
  const query = useOpenAnnouncement(id);
  return (
    <FamilyPage
      title={query.data?.data.title}
      back={{ to: familyPath('users.announcement.history'), label: 'お知らせの一覧' }}
    >
      <Loaded query={query}>
        {({ data }) => (
          <Panel>
            <AnnouncementText {...data} />
          </Panel>
        )}
      </Loaded>
    </FamilyPage>
  );
}
