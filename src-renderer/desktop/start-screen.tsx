import { Button, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { Link, Navigate } from 'react-router-dom';
import { LoginType } from '@shared/enums/roles';
import { loginPath, pathTo } from '@shared/screens/screens';
import { useWantedPath } from '../entities/login/wanted-path';
import { useSession } from '../platform/session';
import { PublicPage } from '../ui/public-page';
import { ServerNote } from '../ui/server-note';

/** `autoFocus` does nothing on a link. */
function focus(link: HTMLAnchorElement | null): void {
  link?.focus();
}

/** The desktop's home, which offers the staff logins alone. */
export function StartScreen(): ReactElement {
  const from = useWantedPath();
  if (useSession().user) return <Navigate to={pathTo('dashboard')} replace />;
  return (
    <PublicPage title="ログイン">
      <Button
        component={Link}
        to={loginPath(LoginType.company)}
        state={{ from }}
        variant="contained"
        ref={focus}
      >
        本社ログイン
      </Button>
      <Button component={Link} to={loginPath(LoginType.customer)} state={{ from }} variant="outlined">
        法人ログイン
      </Button>
      <Typography color="textSecondary">ご契約者・ご家族のページは、ブラウザーでご利用ください。</Typography>
      <ServerNote />
    </PublicPage>
  );
}
