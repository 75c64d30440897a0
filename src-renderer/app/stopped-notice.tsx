import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { Navigate } from 'react-router-dom';
import { pathTo } from '@shared/screens/screens';
import { LinkButton } from '../ui/links';
import { PublicPage } from '../ui/public-page';
import { useScreen } from './use-screen';

/** What the dashboard shows while the company is stopped. Every other screen leads to it. */
export function StoppedNotice({ notice }: { notice: string | null }): ReactElement {
  if (useScreen().name !== 'dashboard') return <Navigate to={pathTo('dashboard')} replace />;
  return (
    <PublicPage title="システムは停止中です">
      <Typography sx={{ whiteSpace: 'pre-line' }}>
        {notice ?? 'ご迷惑をおかけします。再開までしばらくお待ちください。'}
      </Typography>
      <LinkButton to={pathTo('login.company')} variant="outlined" size="large">
        管理者ログイン
      </LinkButton>
    </PublicPage>
  );
}
