import { Button } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { useMay } from '@renderer/entities/login/login';
import { useApi } from '@renderer/platform/queries';
import { DataTable } from '@renderer/ui/data-table';
import { Loaded } from '@renderer/ui/loaded';
import { Section } from '@renderer/ui/page';
import { StatusChip } from '@renderer/ui/status-chip';
import { addPrice, getPrices, type DatedPrice } from '@shared/api/masters/prices';
import { TaxBasis, TaxCategory } from '@shared/enums/billing';
import { formatDate, formatPeriod, formatYen } from '@shared/japanese/format';
import type { Column } from '@renderer/ui/data-table';
import { PriceDialog, type PriceTask } from './price-dialog';

const STATES = {
  current: <StatusChip label="適用中" tone="success" />,
  coming: <StatusChip label="予定" tone="info" />,
  past: null,
};

export function PriceHistory({ offerId }: { offerId: number }): ReactElement {
  const mayChange = useMay(addPrice);
  const [task, setTask] = useState<{ kind: PriceTask; id: number } | null>(null);
  const query = useApi(getPrices, { id: offerId });

  function actionsOn({ id, valid_from }: DatedPrice, alone: boolean): ReactElement {
    const which = `${formatDate(valid_from)}からの単価を`;
    return (
      <>
        <Button size="small" aria-label={`${which}訂正`} onClick={() => setTask({ kind: 'correct', id })}>
          訂正
        </Button>
        {!alone && (
          <Button
            size="small"
            color="error"
            aria-label={`${which}取消`}
            onClick={() => setTask({ kind: 'withdraw', id })}
          >
            取消
          </Button>
        )}
      </>
    );
  }

  return (
    <Loaded query={query}>
      {({ data: { prices, tax_basis } }) => {
        const [latest] = prices;
        const chosen = prices.find(({ id }) => id === task?.id);
        const actions: Column<DatedPrice> = {
          label: '操作',
          align: 'right',
          nowrap: true,
          cell: (price) => actionsOn(price, prices.length === 1),
        };
        return (
          <Section
            title={`単価（${TaxBasis.labelOf(tax_basis)}）`}
            flush
            actions={
              mayChange &&
              latest && (
                <Button variant="outlined" onClick={() => setTask({ kind: 'add', id: latest.id })}>
                  単価を改定
                </Button>
              )
            }
          >
            <DataTable
              label="単価の履歴"
              rows={prices}
              columns={[
                {
                  label: '適用期間',
                  cell: (price) => (
                    <>
                      {formatPeriod({ start_on: price.valid_from, end_on: price.valid_to })}{' '}
                      {STATES[price.state]}
                    </>
                  ),
                },
                { label: '単価', align: 'right', cell: (price) => formatYen(price.unit_price) },
                { label: '税区分', cell: (price) => TaxCategory.labelOf(price.tax_category) },
                ...(mayChange ? [actions] : []),
              ]}
            />
            {task && chosen && (
              <PriceDialog
                task={task.kind}
                offerId={offerId}
                price={chosen}
                basis={tax_basis}
                onClose={() => setTask(null)}
              />
            )}
          </Section>
        );
      }}
    </Loaded>
  );
}
