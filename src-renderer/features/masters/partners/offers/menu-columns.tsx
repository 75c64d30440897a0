import type { ReactElement } from 'react';
import { StatusChip } from '@renderer/ui/status-chip';
import type { Output } from '@shared/api/kit/endpoint';
import { customerMenus } from '@shared/api/masters/offers';
import { MenuKind, PriceType } from '@shared/enums/billing';
import { formatDate } from '@shared/japanese/format';
import { formatUnitPrice } from '@shared/wording/prices';
import type { Column } from '@renderer/ui/data-table';

export type CustomerMenu = Output<typeof customerMenus.get>['data'];

const STOPPED_BY = { service: 'サービスが使用停止', menu: '全社で使用停止' };

export function StoppedChip({ stopped_by }: Pick<CustomerMenu, 'stopped_by'>): ReactElement | null {
  return stopped_by && <StatusChip label={STOPPED_BY[stopped_by]} tone="warning" />;
}

export const kindOf = ({ kind, price_type }: Pick<CustomerMenu, 'kind' | 'price_type'>): string =>
  `${MenuKind.labelOf(kind)}・${PriceType.labelOf(price_type)}`;

/** What follows the name in any table of a facility's menus. */
export const MENU_COLUMNS: Column<CustomerMenu, never>[] = [
  {
    label: 'サービス',
    cell: (row) => (
      <>
        {row.service_name} <StoppedChip {...row} />
      </>
    ),
  },
  { label: '区分', nowrap: true, cell: kindOf },
  {
    label: '単価',
    align: 'right',
    nowrap: true,
    cell: ({ price, tax_basis }) => price && formatUnitPrice({ ...price, tax_basis }),
  },
  { label: '適用開始日', nowrap: true, cell: ({ price }) => price && formatDate(price.valid_from) },
];
