import type { ReactElement } from 'react';
import { placeOf } from '@renderer/entities/contract/place';
import { CustomerFilter } from '@renderer/entities/customer/customer-picker';
import { useMay } from '@renderer/entities/login/login';
import { Queue } from '@renderer/entities/queue/queue';
import { useApi } from '@renderer/platform/queries';
import { LinkButton } from '@renderer/ui/links';
import { Page } from '@renderer/ui/page';
import { StatusChip } from '@renderer/ui/status-chip';
import { UrlTabs } from '@renderer/ui/url-tabs';
import { EndReason } from '@shared/enums/contracts';
import { EndState } from '@shared/enums/reception';
import { formatShortDate } from '@shared/japanese/format';
import { pathTo } from '@shared/screens/screens';
import { BulkConfirm } from './bulk-confirm';
import { END_KINDS, type EndKind } from './end-kinds';
import { EndPanel } from './end-panel';
import { LoadedEnding } from './ending';

function useTab(kind: EndKind): { label: string; content: ReactElement } {
  const { label, list } = END_KINDS[kind];
  const total = useApi(list.page, { state: EndState.waiting, per_page: 1 }, { quiet: true, live: 'wards' })
    .data?.meta.total;
  return {
    label: total === undefined ? label : `${label}（${total}）`,
    content: <WaitingEnds kind={kind} />,
  };
}

export default function EndCheckScreen(): ReactElement {
  const tabs = { contracts: useTab('contract'), details: useTab('detail') };
  return (
    <Page
      title="終了の確認"
      actions={Object.values(END_KINDS).map(({ label, index }) => (
        <LinkButton key={index} variant="outlined" to={pathTo(index, { state: EndState.open })}>
          {label}を入力
        </LinkButton>
      ))}
    >
      <UrlTabs label="終了の種類" tabs={tabs} />
    </Page>
  );
}

function WaitingEnds({ kind }: { kind: EndKind }): ReactElement {
  const { list, confirm } = END_KINDS[kind];
  const mayConfirm = useMay(confirm);
  return (
    <Queue
      list={list}
      fixed={{ state: EndState.waiting, sort: 'end_on' }}
      empty="確認待ちの終了はありません。"
      filters={<CustomerFilter />}
      line={(row) => ({
        chip: row.end_reason !== null && <StatusChip label={EndReason.labelOf(row.end_reason)} />,
        notes: [
          placeOf(row),
          `${row.end_on === null ? '' : formatShortDate(row.end_on)}で終了　${row.menu_name ?? ''}`,
        ],
      })}
      bulk={
        mayConfirm ? (rows, onDone) => <BulkConfirm kind={kind} rows={rows} onDone={onDone} /> : undefined
      }
    >
      {(id, next) => (
        <LoadedEnding kind={kind} id={id}>
          {(ending) => <EndPanel ending={ending} next={next} />}
        </LoadedEnding>
      )}
    </Queue>
  );
}
