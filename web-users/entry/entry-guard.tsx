import type { ReactElement } from 'react';
import { Navigate, Outlet, useMatches } from 'react-router-dom';
import { LAPSED } from '@shared/api/families/entry';
import { familyPath, type FamilyScreenName } from '@shared/screens/family-screens';
import { ClosedPage, isClosed } from './closed-page';
import { useProgressQuery } from './use-entry';
import { OperatorId } from '../ui/operator-id';

/** These name their facility in the address, and load it themselves. */
const WAYS_IN: readonly string[] = ['entry.check', 'entry.customer.index'];

export function EntryGuard(): ReactElement {
  const screen = useMatches().at(-1)?.id as FamilyScreenName;
  return WAYS_IN.includes(screen) ? <Outlet /> : <UnderWay screen={screen} />;
}

function UnderWay({ screen }: { screen: FamilyScreenName }): ReactElement | null {
  const query = useProgressQuery();
  const { data: progress, error } = query;
  if (error && (progress === undefined || isClosed(error))) return <ClosedPage query={query} />;
  if (progress === undefined) return null;

  if (screen.startsWith('entry.contract') && !progress?.customer) return <ClosedPage message={LAPSED} />;
  // Until its number is proved, a link does not say which facility it is for.
  const provingLink = progress?.entry.by_link && screen === 'entry.auth.input';
  if (!progress || !(progress.customer ?? provingLink)) return <Navigate to="/" replace />;
  const afterwards = screen === 'entry.complete' || screen.startsWith('entry.account');
  if (progress.entry.next === 'nothing' && !afterwards)
    return <Navigate to={familyPath('entry.complete')} replace />;
  return (
    <OperatorId.Provider value={progress.entry.company_id}>
      <Outlet context={progress} />
    </OperatorId.Provider>
  );
}
