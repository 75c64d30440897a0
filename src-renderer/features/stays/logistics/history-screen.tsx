import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { CellText } from '@renderer/ui/cell-text';
import { TextLink } from '@renderer/ui/links';
import { DateFilter, FlagFilter } from '@renderer/ui/list/filters';
import { ListView } from '@renderer/ui/list/list-view';
import { Yen } from '@renderer/ui/yen';
import { distributions, type DistributionRow } from '@shared/api/stays/distributions';
import { PriceType } from '@shared/enums/billing';
import { DistributionSource } from '@shared/enums/logistics';
import { formatDate } from '@shared/japanese/format';
import { pathTo } from '@shared/screens/screens';
import { RecipientPage } from './recipient-page';

export default function HistoryScreen(): ReactElement {
  return (
    <RecipientPage noun="配布履歴">
      {({ user }) => (
        <ListView
          list={distributions}
          fixed={{ user_id: user.id }}
          searchHint="品物"
          live="wards"
          filters={
            <>
              <DateFilter name="from" label="配布日（から）" />
              <DateFilter name="to" label="配布日（まで）" />
              <FlagFilter name="charged" label="都度払いの品物のみ" />
            </>
          }
          columns={[
            {
              label: '配布日',
              sort: 'distributed_on',
              nowrap: true,
              cell: (row) => formatDate(row.distributed_on),
            },
            { label: '品物', cell: (row) => <CellText text={row.menu_name} under={row.spec_name} /> },
            {
              label: '数量',
              align: 'right',
              nowrap: true,
              cell: (row) => `${row.quantity}${row.unit ?? ''}`,
            },
            { label: '金額', align: 'right', nowrap: true, cell: (row) => <Amount {...row} /> },
            {
              label: '場所',
              cell: (row) => (
                <CellText
                  text={[row.ward_name, row.room].filter(Boolean).join(' ')}
                  under={row.customer_name}
                />
              ),
            },
            {
              label: '契約',
              nowrap: true,
              cell: (row) => (
                <TextLink to={pathTo('contracts.edit', { id: row.contract_id })}>{row.contract_no}</TextLink>
              ),
            },
            {
              label: '記録',
              cell: (row) => (
                <CellText text={DistributionSource.labelOf(row.source)} under={row.shipment_no} />
              ),
            },
          ]}
        />
      )}
    </RecipientPage>
  );
}

function Amount({ amount, price_type }: DistributionRow): ReactElement {
  if (amount !== null) return <Yen amount={amount} />;
  return (
    <Typography variant="caption" color="textSecondary">
      {price_type === PriceType.perPiece ? '請求なし（未受付）' : `${PriceType.labelOf(price_type)}に含む`}
    </Typography>
  );
}
