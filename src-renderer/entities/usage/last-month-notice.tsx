import { Alert } from '@mui/material';
import type { ReactElement } from 'react';
import { getLastMonth } from '@shared/api/stays/usage';
import { pathTo } from '@shared/screens/screens';
import { ALL_WARDS } from '@shared/rules/ward-stay';
import { useApi } from '../../platform/queries';
import { LinkButton } from '../../ui/links';
import { useUser } from '../login/login';
import { isDeadlineNear, monthNews } from './month-news';

/** Speaks to a facility of last month until it is signed for or closed: on a working screen, only if that presses. */
export function LastMonthNotice({ onlyIfNear }: { onlyIfNear?: boolean }): ReactElement | null {
  const { customer } = useUser();
  const status = useApi(getLastMonth, customer && { id: customer.id }, { quiet: true }).data?.data;
  const news = status?.state === 'open' && monthNews(status, true);
  if (!status || !news || news.severity === 'success') return null;
  if (onlyIfNear && !isDeadlineNear(status) && !status.sign_off?.outdated) return null;
  return (
    <Alert
      role="status"
      severity={news.severity}
      sx={{ alignItems: 'center', py: 0, '& .MuiAlert-action': { py: 0.5 } }}
      action={
        <LinkButton
          variant="outlined"
          color="inherit"
          to={pathTo('usageStatus', { month: status.month, ward_id: ALL_WARDS })}
        >
          {Number(status.month.slice(5))}月の利用状況
        </LinkButton>
      }
    >
      {news.text}
    </Alert>
  );
}
