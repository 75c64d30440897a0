import { Alert, Box, Typography } from '@mui/material';
import { useEffect, useState, type ReactElement } from 'react';
import { Navigate, Outlet, useLocation, useNavigate } from 'react-router-dom';
import { CrashPage } from '@renderer/app/error-pages';
import { loadSession } from '@renderer/entities/login/login';
import { useLiveSession } from '@renderer/entities/login/use-live-session';
import { messageOf } from '@renderer/platform/api-error';
import { useConnection } from '@renderer/platform/connection';
import { useSession } from '@renderer/platform/session';
import { ConfirmHost } from '@renderer/ui/confirm';
import { LeaveGuard } from '@renderer/ui/form/unsaved';
import { SystemStatus } from '@shared/enums/office';
import { Role } from '@shared/enums/roles';
import { FAMILY_LOGIN } from '@shared/screens/family-screens';
import { FamilyPage } from '../ui/family-page';
import { useFamilyScreen } from '../ui/use-family-screen';
import { Footer } from './footer';

const REDIRECT_AFTER_MS = 1_000;

export function PersonalGuard(): ReactElement {
  const { state, user } = useSession();
  const { offline } = useConnection();
  const { noFooter } = useFamilyScreen();
  const { pathname, search } = useLocation();
  const [failure, setFailure] = useState<string | null>(null);
  useLiveSession();

  useEffect(() => {
    if (state === 'unknown' && !offline)
      loadSession().catch((error: unknown) => setFailure(messageOf(error)));
  }, [state, offline]);

  const from = pathname + search;
  if (state === 'unknown' && failure !== null) return <CrashPage cause={failure} />;
  if (state === 'loggedOut') return <Navigate to={FAMILY_LOGIN} replace />;
  if (state === 'expired') return <Navigate to={FAMILY_LOGIN} state={{ from }} replace />;
  if (!user) return <AwaitingLogin absent={state === 'none'} from={from} />;
  if (user.role !== Role.Contractor) return <Navigate to="/dashboard" replace />;

  const { system_status, stop_notice } = user.company;
  return (
    <Box sx={{ minHeight: '100dvh', display: 'flex', flexDirection: 'column' }}>
      {system_status === SystemStatus.running ? (
        <Outlet />
      ) : (
        <FamilyPage title="システムは停止中です">
          <Alert severity="warning" sx={{ whiteSpace: 'pre-line' }}>
            {stop_notice ?? 'ただいまシステムを停止しております。再開までしばらくお待ちください。'}
          </Alert>
        </FamilyPage>
      )}
      {!noFooter && <Footer />}
      <LeaveGuard />
      <ConfirmHost />
    </Box>
  );
}

/** Leads to the login a second after opening, or on a slow line as soon as the server says that there is none. */
function AwaitingLogin({ absent, from }: { absent: boolean; from: string }): ReactElement {
  const navigate = useNavigate();
  const [due] = useState(() => performance.now() + REDIRECT_AFTER_MS);
  useEffect(() => {
    if (!absent) return;
    const timer = setTimeout(
      () => void navigate(FAMILY_LOGIN, { replace: true, state: { from } }),
      due - performance.now(),
    );
    return () => clearTimeout(timer);
  }, [absent, due, from, navigate]);

  return (
    <FamilyPage>
      <Typography>ログインの状態を確認しています。</Typography>
    </FamilyPage>
  );
}
