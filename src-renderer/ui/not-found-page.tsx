import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { Role } from '@shared/enums/roles';
import { pathTo, PERSONAL_PAGE } from '@shared/screens/screens';
import { useSession } from '../platform/session';
import { LinkButton } from './links';
import { PublicPage } from './public-page';

export function NotFoundPage(): ReactElement {
  const { user } = useSession();
  const start = !user ? pathTo('home') : user.role === Role.Contractor ? PERSONAL_PAGE : pathTo('dashboard');
  return (
    <PublicPage title="ページが見つかりません">
      <Typography>アドレスが変わったか、入力に誤りがあるようです。</Typography>
      <LinkButton to={start} variant="contained" size="large">
        トップページへ
      </LinkButton>
    </PublicPage>
  );
}
