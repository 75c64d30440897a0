import { Button } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { useMay } from '@renderer/entities/login/login';
import { useApi } from '@renderer/platform/queries';
import { DataTable } from '@renderer/ui/data-table';
import { LinkButton } from '@renderer/ui/links';
import { Loaded } from '@renderer/ui/loaded';
import { Section } from '@renderer/ui/page';
import { customerMenus } from '@shared/api/masters/offers';
import { formatNumber } from '@shared/japanese/format';
import { pathTo } from '@shared/screens/screens';
import { CopyDialog } from './copy-dialog';
import { MENU_COLUMNS } from './menu-columns';

interface FacilityMenusProps {
  customerId: number;
  /** Narrows it to one of the facility's services. */
  serviceId?: number;
  /** Nothing can be added, since the facility or service is retired. */
  closed: boolean;
}

export function FacilityMenus({ customerId, serviceId, closed }: FacilityMenusProps): ReactElement {
  const mayAdd = useMay(customerMenus.create) && !closed;
  const [copying, setCopying] = useState(false);
  const filters = { customer_id: customerId, customer_service_id: serviceId ?? null };
  const query = useApi(customerMenus.page, filters);
  return (
    <Section
      title="メニューと単価"
      flush
      actions={
        <>
          <LinkButton to={pathTo('customerMenus.index', { ...filters, with_retired: true })}>
            使用停止も見る
          </LinkButton>
          {mayAdd && serviceId === undefined && (
            <Button onClick={() => setCopying(true)}>ほかの法人からコピー</Button>
          )}
          {mayAdd && (
            <LinkButton variant="outlined" to={pathTo('customerMenus.createList', filters)}>
              メニューを追加
            </LinkButton>
          )}
        </>
      }
    >
      <Loaded query={query}>
        {({ data, meta }) => (
          <>
            <DataTable
              label="メニューと単価"
              rows={data}
              empty="メニューはまだありません。"
              linkOf={({ id }) => pathTo('customerMenus.show', { id })}
              columns={[{ label: 'メニュー', cell: (row) => row.name }, ...MENU_COLUMNS]}
            />
            {meta.total > data.length && (
              <LinkButton to={pathTo('customerMenus.index', filters)} sx={{ m: 1 }}>
                全{formatNumber(meta.total)}件を見る
              </LinkButton>
            )}
          </>
        )}
      </Loaded>
      {copying && <CopyDialog customerId={customerId} onClose={() => setCopying(false)} />}
    </Section>
  );
}
