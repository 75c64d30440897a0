import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { Navigate, useLocation, useParams } from 'react-router-dom';
import { getMergedInto } from '@shared/api/people/persons';
import { ApiError } from '../../platform/api-error';
import { useApi } from '../../platform/queries';
import { LoadedPage } from '../../ui/loaded';

/** As `LoadedPage`, for an address that ends in a person's id. That of a merged record leads to the kept one. */
export function LoadedPerson<T>(props: {
  query: UseQueryResult<T>;
  children: (data: T) => ReactNode;
}): ReactElement | null {
  const { id = '' } = useParams();
  const { pathname, search } = useLocation();
  const { error } = props.query;
  const missing = error instanceof ApiError && error.status === 404;
  const merged = useApi(getMergedInto, missing ? { id } : null, { quiet: true });
  const keptId = merged.data?.data.id ?? Number(id);
  if (missing && merged.isPending) return null;
  if (missing && keptId !== Number(id))
    return <Navigate to={pathname.replace(/[^/]+\/?$/, String(keptId)) + search} replace />;
  return <LoadedPage {...props} />;
}
