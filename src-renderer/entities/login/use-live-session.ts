import { getAuthContractor, getAuthUser, type AuthUser } from '@shared/api/office/access';
import { Role } from '@shared/enums/roles';
import { call } from '../../platform/api';
import { useLive } from '../../platform/live';
import { queryClient } from '../../platform/queries';
import { useSession } from '../../platform/session';

/** What decides which screens open, and what they show. */
const rightsOf = ({ id, role, ward_ids, company }: AuthUser): string =>
  JSON.stringify([id, role, ward_ids, company.system_status]);

async function catchUp(): Promise<void> {
  const before = useSession.getState().user;
  if (!before) return;
  const user = await call(
    before.role === Role.Contractor ? getAuthContractor : getAuthUser,
    {},
    { background: true },
  );
  if (useSession.getState().user !== before || JSON.stringify(user) === JSON.stringify(before)) return;
  useSession.setState({ state: 'signedIn', user });
  if (rightsOf(user) === rightsOf(before)) return;

  queryClient.removeQueries({ type: 'inactive' });
  await queryClient.invalidateQueries();
  // A failed refresh keeps its last answer on screen, which here may no longer be seen.
  await queryClient.resetQueries({ predicate: ({ state }) => state.status === 'error' });
}

/** A change of role, wards or the company's state ends the event stream, and the account is read as it connects again. */
export function useLiveSession(): void {
  useLive(useSession(({ state }) => state === 'signedIn') ? 'account' : undefined, catchUp);
}
