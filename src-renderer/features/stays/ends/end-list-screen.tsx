import type { ReactElement } from 'react';
import { CustomerFilter } from '@renderer/entities/customer/customer-picker';
import { useUser } from '@renderer/entities/login/login';
import { CellText } from '@renderer/ui/cell-text';
import { LinkButton } from '@renderer/ui/links';
import { ChoiceFilter } from '@renderer/ui/list/filters';
import { ListView } from '@renderer/ui/list/list-view';
import { Page } from '@renderer/ui/page';
import { EndReason } from '@shared/enums/contracts';
import { endReasonsFor } from '@shared/enums/published';
import { EndState } from '@shared/enums/reception';
import { formatDate } from '@shared/japanese/format';
import { pathTo } from '@shared/screens/screens';
import { EndChip } from './end-chip';
import { END_KINDS, useEndKind } from './end-kinds';

export default function EndListScreen(): ReactElement {
  const kind = useEndKind();
  const { label, list, edit } = END_KINDS[kind];
  const { role } = useUser();
  return (
    <Page
      title={label}
      actions={
        <LinkButton
          variant="outlined"
          to={pathTo('serviceEnd', { tab: kind === 'detail' ? 'details' : null })}
        >
          確認待ちの終了
        </LinkButton>
      }
    >
      <ListView
        key={kind}
        list={list}
        searchHint="氏名・カナ・電話・契約番号"
        linkOf={({ id }) => pathTo(edit, { id })}
        empty="受付が完了した契約はまだありません。"
        filters={
          <>
            <CustomerFilter />
            <ChoiceFilter name="state" label="状態" options={EndState.options} />
            <ChoiceFilter name="end_reason" label="終了理由" options={endReasonsFor(role).options} />
          </>
        }
        columns={[
          { label: '契約番号', nowrap: true, cell: (row) => row.contract_no },
          { label: '利用者', cell: (row) => <CellText text={row.user_name} under={row.user_kana} /> },
          {
            label: '法人・病棟',
            minor: true,
            cell: (row) => (
              <CellText
                text={row.customer_name}
                under={[row.ward_name, row.room].filter(Boolean).join(' ')}
              />
            ),
          },
          {
            label: kind === 'detail' ? 'メニュー' : 'プラン',
            cell: (row) => <CellText text={row.menu_name} />,
          },
          { label: '開始日', sort: 'start_on', nowrap: true, cell: (row) => formatDate(row.start_on) },
          {
            label: '終了日',
            sort: 'end_on',
            nowrap: true,
            cell: (row) => row.end_on && formatDate(row.end_on),
          },
          {
            label: '終了理由',
            nowrap: true,
            minor: true,
            cell: (row) => row.end_reason && EndReason.labelOf(row.end_reason),
          },
          { label: '状態', cell: (row) => <EndChip state={row.state} /> },
        ]}
      />
    </Page>
  );
}
