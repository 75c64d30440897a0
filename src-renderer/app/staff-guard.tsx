import { Typography } from '@mui/material';
import { useEffect, useState, type ReactElement } from 'react';
import { Navigate, Outlet } from 'react-router-dom';
import { SystemStatus } from '@shared/enums/office';
import { allows, Role } from '@shared/enums/roles';
import { pathTo, PERSONAL_PAGE } from '@shared/screens/screens';
import { loadSession } from '../entities/login/login';
import { useLiveSession } from '../entities/login/use-live-session';
import { messageOf } from '../platform/api-error';
import { useConnection } from '../platform/connection';
import { useSession } from '../platform/session';
import { Page } from '../ui/page';
import { CrashPage } from './error-pages';
import { Shell } from './shell/shell';
import { SignedOutRedirect } from './signed-out-redirect';
import { StoppedNotice } from './stopped-notice';
import { useScreen } from './use-screen';

/** Stands before every screen that needs a login. It only spares people dead ends: the server is what refuses. */
export function StaffGuard(): ReactElement | null {
  const { state, user } = useSession();
  const screen = useScreen();
  const { offline } = useConnection();
  const [failure, setFailure] = useState<string | null>(null);
  useLiveSession();

  useEffect(() => {
    if (state === 'unknown' && !offline)
      loadSession().catch((error: unknown) => setFailure(messageOf(error)));
  }, [state, offline]);

  if (state === 'unknown') return failure === null ? null : <CrashPage cause={failure} />;
  if (state !== 'signedIn') return <SignedOutRedirect because={state} />;
  if (user.role === Role.Contractor) return <Navigate to={PERSONAL_PAGE} replace />;
  if (user.company.system_status !== SystemStatus.running && user.role !== Role.Syscon) {
    return <StoppedNotice notice={user.company.stop_notice} />;
  }
  if (user.must_set_up_totp && screen.name !== 'changepassword')
    return <Navigate to={pathTo('changepassword')} replace />;
  return (
    <Shell>
      {allows(screen.who, user.role) ? (
        <Outlet />
      ) : (
        <Page title="このページは開けません">
          <Typography variant="body2">
            {Role.labelOf(user.role)}には、このページを開く権限がありません。
          </Typography>
        </Page>
      )}
    </Shell>
  );
}
