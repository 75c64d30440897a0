import { useEffect } from 'react';
import { useMatches } from 'react-router-dom';
import { getSystemStatus } from '@shared/api/office/company';
import { useApi } from '../platform/queries';
import { useSession } from '../platform/session';

/** The route's title, or else the company's name. */
export function useDocumentTitle(): void {
  const title = (useMatches().at(-1)?.handle as { title?: string } | undefined)?.title;
  const ownCompany = useSession(({ user }) => user?.company.name);
  const status = useApi(getSystemStatus, (title ?? ownCompany) ? null : {}, { quiet: true });
  const shown = title ?? ownCompany ?? status.data?.data.company_name ?? 'Hiyori';
  useEffect(() => {
    document.title = shown;
  }, [shown]);
}
