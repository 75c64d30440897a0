import { getAuthContractor, getAuthUser, logOut, type AuthUser } from '@shared/api/office/access';
import { present } from '@shared/kit/collections';
import { allows, LoginType, loginTypeOf, type Who } from '@shared/enums/roles';
import { call } from '../../platform/api';
import { ApiError } from '../../platform/api-error';
import { platform } from '../../platform/platform';
import { queryClient } from '../../platform/queries';
import { NO_TRAIL, useTrail } from '../../platform/remembered';
import { useSession } from '../../platform/session';

/** Nothing that one login read is left for the next. */
export async function beginSession(user: AuthUser): Promise<void> {
  queryClient.removeQueries({ type: 'inactive' });
  await platform().rememberLoginType(loginTypeOf(user.role));
  useSession.setState({ state: 'signedIn', user });
}

/** Asks the server who is signed in: on opening the app, and after a change to one's own account. */
export async function loadSession(): Promise<void> {
  try {
    const isFamily = (await platform().rememberedLoginType()) === LoginType.user;
    const [likely, other] = isFamily ? [getAuthContractor, getAuthUser] : [getAuthUser, getAuthContractor];
    const user = await call(likely, {}).catch((error: unknown) => {
      if (error instanceof ApiError && error.status === 403) return call(other, {});
      throw error;
    });
    await beginSession(user);
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 401)) throw error;
    if (useSession.getState().state === 'unknown') useSession.setState({ state: 'none', user: null });
  }
}

export async function endSession(): Promise<void> {
  await call(logOut, {});
  useSession.setState({ state: 'loggedOut', user: null });
  useTrail.setState(NO_TRAIL);
}

/** For screens behind the guard. */
export function useUser(): AuthUser {
  return present(
    useSession(({ user }) => user),
    'a login',
  );
}

/** Whether to offer something. The server decides again when it is asked. */
export function useMay({ who }: { who: Who }): boolean {
  return allows(who, useUser().role);
}
