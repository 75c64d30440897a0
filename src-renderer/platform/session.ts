import { create } from 'zustand';
import type { AuthUser } from '@shared/api/office/access';

/** `none` is a visit that began without a login. The other two ended one. */
export type SignedOut = 'none' | 'expired' | 'loggedOut';

type Session =
  { state: 'unknown'; user: null } | { state: SignedOut; user: null } | { state: 'signedIn'; user: AuthUser };

export const useSession = create<Session>(() => ({ state: 'unknown', user: null }));

/** Only the first 401 of a login counts, so its toast shows once. */
export function expireSession(): void {
  if (useSession.getState().state === 'signedIn') useSession.setState({ state: 'expired', user: null });
}

/** For whatever outlives a screen and must not pass to the next person at the desk. */
export function whenLoginEnds(forget: () => void): void {
  useSession.subscribe(({ user }, before) => {
    if (before.user && user?.id !== before.user.id) forget();
  });
}
