import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { useUser } from '@renderer/entities/login/login';
import { restartEveryTab } from '@renderer/platform/tabs';
import { call } from '@renderer/platform/api';
import type { Column } from '@renderer/ui/data-table';
import { StatusChip } from '@renderer/ui/status-chip';
import { toastError } from '@renderer/ui/toast';
import { switchCompany, type Company } from '@shared/api/office/companies';
import { SystemStatus } from '@shared/enums/office';
import { pathTo } from '@shared/screens/screens';

export function SystemStatusChip({ system_status }: Pick<Company, 'system_status'>): ReactElement {
  const tone = system_status === SystemStatus.running ? 'success' : 'error';
  return <StatusChip label={SystemStatus.labelOf(system_status)} tone={tone} />;
}

export function SwitchButton({ id, name }: Company): ReactElement | null {
  const { company_id, is_owner } = useUser();
  if (!is_owner) return null;
  if (id === company_id) return <StatusChip label="作業中" tone="info" />;
  return (
    <Button
      size="small"
      aria-label={`${name}に切り替える`}
      onClick={() =>
        void call(switchCompany, { id }).then(() => restartEveryTab(pathTo('dashboard')), toastError)
      }
    >
      この会社に切り替える
    </Button>
  );
}

export const SWITCH_COLUMN: Column<Company, never> = {
  label: '作業する会社',
  cell: (row) => <SwitchButton {...row} />,
};
