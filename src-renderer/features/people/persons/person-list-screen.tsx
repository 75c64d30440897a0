import type { ReactElement } from 'react';
import { PersonList } from '@renderer/entities/person/person-list';
import { LinkButton } from '@renderer/ui/links';
import { Page } from '@renderer/ui/page';
import { pathTo } from '@shared/screens/screens';

export default function PersonListScreen(): ReactElement {
  return (
    <Page
      title="利用者・契約者"
      actions={
        <LinkButton to={pathTo('serviceUsers.create')} variant="contained">
          利用者・契約者を登録
        </LinkButton>
      }
    >
      <PersonList linkOf={({ id }) => pathTo('serviceUsers.edit', { id })} />
    </Page>
  );
}
