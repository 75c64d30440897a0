import type { ReactElement } from 'react';
import { CellText } from '@renderer/ui/cell-text';
import { LinkButton } from '@renderer/ui/links';
import { ChoiceFilter } from '@renderer/ui/list/filters';
import { ListView } from '@renderer/ui/list/list-view';
import { Page } from '@renderer/ui/page';
import { announcements, type Announcement } from '@shared/api/messages/announcements';
import { AnnouncementState, isOut, Reach, readersOf } from '@shared/enums/announcements';
import { formatDate, formatInstant, formatNumber } from '@shared/japanese/format';
import { pathTo } from '@shared/screens/screens';
import { StateChip } from './state-chip';

function facilitiesOf({
  to_staff,
  to_families,
  reach,
  customers: [first, ...rest],
}: Announcement): string | null {
  if (!to_staff && !to_families) return null;
  if (reach === Reach.all) return Reach.labelOf(reach);
  return rest.length === 0 ? (first?.name ?? null) : `${first?.name ?? ''} ほか${rest.length}件`;
}

export default function ListScreen(): ReactElement {
  return (
    <Page
      title="お知らせの配信"
      actions={
        <LinkButton variant="contained" to={pathTo('announcement.create')}>
          お知らせを作成
        </LinkButton>
      }
    >
      <ListView
        list={announcements}
        live="announcements"
        searchHint="件名・本文"
        linkOf={({ id }) => pathTo('announcement.edit', { id })}
        filters={<ChoiceFilter name="state" label="状態" options={AnnouncementState.options} />}
        columns={[
          { label: '件名', cell: (row) => row.title },
          { label: '状態', cell: (row) => <StateChip state={row.state} /> },
          { label: '宛先', nowrap: true, cell: readersOf },
          { label: '法人', cell: (row) => <CellText text={facilitiesOf(row)} /> },
          {
            label: '公開日時',
            sort: 'publish_at',
            nowrap: true,
            cell: (row) => row.publish_at && formatInstant(row.publish_at),
          },
          { label: '掲載期限', nowrap: true, cell: (row) => row.expires_on && formatDate(row.expires_on) },
          {
            label: '既読',
            align: 'right',
            nowrap: true,
            cell: (row) => isOut(row.state) && `${formatNumber(row.read_count)}人`,
          },
          { label: '作成者', nowrap: true, cell: (row) => row.written_by },
        ]}
      />
    </Page>
  );
}
