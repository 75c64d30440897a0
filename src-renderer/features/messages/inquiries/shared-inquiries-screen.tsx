import type { ReactElement } from 'react';
import { InquiryStatusChip, InquiryText } from '@renderer/entities/inquiry/inquiry-parts';
import { CellText } from '@renderer/ui/cell-text';
import { TextLink } from '@renderer/ui/links';
import { ChoiceFilter } from '@renderer/ui/list/filters';
import { ListView } from '@renderer/ui/list/list-view';
import { Page } from '@renderer/ui/page';
import { sharedInquiries } from '@shared/api/messages/inquiries';
import { InquiryStatus } from '@shared/enums/office';
import { formatInstant } from '@shared/japanese/format';
import { pathTo } from '@shared/screens/screens';

export default function SharedInquiriesScreen(): ReactElement {
  return (
    <Page title="本社が受けた問い合わせ">
      <ListView
        list={sharedInquiries}
        searchHint="氏名・件名・内容"
        empty="本社から共有された問い合わせはありません。"
        filters={<ChoiceFilter name="status" label="状態" options={InquiryStatus.options} />}
        columns={[
          {
            label: '受付・お相手',
            sort: 'received_at',
            cell: (row) => <CellText text={formatInstant(row.received_at)} under={row.caller_name} />,
          },
          {
            label: '利用者',
            nowrap: true,
            cell: ({ contract_id: id, user_name }) =>
              id !== null && <TextLink to={pathTo('contracts.edit', { id })}>{user_name}</TextLink>,
          },
          { label: '状態', cell: (row) => <InquiryStatusChip status={row.status} /> },
          { label: '問い合わせ', cell: (row) => <InquiryText inquiry={row} /> },
        ]}
      />
    </Page>
  );
}
