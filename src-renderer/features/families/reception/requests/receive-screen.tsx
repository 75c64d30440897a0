import type { ReactElement } from 'react';
import { placeOf } from '@renderer/entities/contract/place';
import { CustomerFilter } from '@renderer/entities/customer/customer-picker';
import { Queue } from '@renderer/entities/queue/queue';
import { ChoiceFilter } from '@renderer/ui/list/filters';
import { Page } from '@renderer/ui/page';
import { UrlTabs } from '@renderer/ui/url-tabs';
import { requests } from '@shared/api/families/requests';
import { RequestOrigin, RequestStatus } from '@shared/enums/contracts';
import { without } from '@shared/enums/define';
import { formatInstant } from '@shared/japanese/format';
import { RequestChip, RequestPanel } from './request-panel';

export default function ReceiveScreen(): ReactElement {
  return (
    <Page title="変更の申請">
      <UrlTabs
        label="申請の状態"
        tabs={{
          pending: { label: '承認待ち', content: <Requests /> },
          history: { label: '履歴', content: <Requests answered /> },
        }}
      />
    </Page>
  );
}

function Requests({ answered }: { answered?: true }): ReactElement {
  return (
    <Queue
      list={requests}
      fixed={answered ? { answered, sort: '-answered_at' } : { status: RequestStatus.pending }}
      empty={answered ? '回答した申請はまだありません。' : '承認待ちの申請はありません。'}
      filters={
        <>
          <CustomerFilter />
          <ChoiceFilter name="origin" label="申請元" options={RequestOrigin.options} />
          {answered && (
            <ChoiceFilter
              name="status"
              label="回答"
              options={without<RequestStatus>(RequestStatus, RequestStatus.pending).options}
            />
          )}
        </>
      }
      line={(row) => ({
        chip: <RequestChip request={row} />,
        notes: [placeOf(row), `${row.summary.split('\n')[0] ?? ''}　${formatInstant(row.requested_at)}`],
      })}
    >
      {(id, next) => <RequestPanel id={id} next={next} />}
    </Queue>
  );
}
