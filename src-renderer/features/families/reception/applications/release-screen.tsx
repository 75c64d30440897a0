import type { ReactElement } from 'react';
import { BlankFormButton } from '@renderer/entities/application/blank-form-button';
import { placeOf } from '@renderer/entities/contract/place';
import { CustomerFilter } from '@renderer/entities/customer/customer-picker';
import { Queue } from '@renderer/entities/queue/queue';
import { ChoiceFilter } from '@renderer/ui/list/filters';
import { Page } from '@renderer/ui/page';
import { Select } from '@renderer/ui/select';
import { useFilter, useUrlParams } from '@renderer/ui/url-params';
import { applications } from '@shared/api/families/applications';
import { ApplicationSource, AWAITING_ACCEPTANCE, ProcessStatus } from '@shared/enums/contracts';
import { formatShortDate } from '@shared/japanese/format';
import { ApplicationChip } from './application-chip';
import { ApplicationPanel } from './application-panel';
import { BulkDecisions } from './bulk-decisions';

const ORDERS = [
  { value: '-applied', label: '新しい順' },
  { value: 'start_on', label: '開始日順' },
];

export default function ReleaseScreen(): ReactElement {
  const [params, change] = useUrlParams();
  const [sort, setSort] = useFilter('sort');
  function showStatus(value: string): void {
    const settled = value !== '' && !AWAITING_ACCEPTANCE.some((status) => String(status) === value);
    change({ process_status: value, sort: settled ? '-applied' : null, page: null });
  }

  return (
    <Page title="申込みの受付" actions={<BlankFormButton />}>
      <Queue
        list={applications}
        empty="受付待ちの申込みはありません。"
        filters={
          <>
            <Select
              label="受付"
              blank="受付待ち"
              options={ProcessStatus.options}
              value={params.get('process_status') ?? ''}
              onChange={({ target }) => showStatus(target.value)}
            />
            <CustomerFilter />
            <ChoiceFilter name="source" label="申込元" options={ApplicationSource.options} />
            <Select
              label="並び"
              blank="処理する順"
              options={ORDERS}
              value={sort}
              onChange={({ target }) => setSort(target.value)}
            />
          </>
        }
        line={(row) => ({
          chip: <ApplicationChip application={row} />,
          notes: [placeOf(row), `${formatShortDate(row.start_on)}から　${row.plan_name ?? ''}`],
        })}
        bulk={(rows, onDone) => <BulkDecisions rows={rows} onDone={onDone} />}
      >
        {(id, next) => <ApplicationPanel id={id} next={next} />}
      </Queue>
    </Page>
  );
}
