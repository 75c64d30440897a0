import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { Navigate, useLocation } from 'react-router-dom';
import { getSystemStatus } from '@shared/api/office/company';
import { SystemStatus } from '@shared/enums/office';
import { loginPath, pathTo } from '@shared/screens/screens';
import { platform } from '../platform/platform';
import { useApi } from '../platform/queries';
import type { SignedOut } from '../platform/session';
import { StoppedNotice } from './stopped-notice';

/** Leads to the login that was last used here. A visitor who has never signed in goes home. */
export function SignedOutRedirect({ because }: { because: SignedOut }): ReactElement | null {
  const { pathname, search } = useLocation();
  const status = useApi(getSystemStatus, because === 'none' ? {} : null);
  const type = useQuery({
    queryKey: ['loginType'],
    queryFn: () => platform().rememberedLoginType(),
    gcTime: 0,
  });
  if (status.isLoading || type.isPending) return null;

  const system = because === 'none' ? status.data?.data : undefined;
  if (system && system.system_status !== SystemStatus.running)
    return <StoppedNotice notice={system.stop_notice} />;
  const from = because === 'loggedOut' ? undefined : pathname + search;
  return <Navigate to={type.data ? loginPath(type.data) : pathTo('home')} state={{ from }} replace />;
}
