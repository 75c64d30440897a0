import {
  keepPreviousData,
  QueryClient,
  skipToken,
  useQuery,
  type UseQueryResult,
} from '@tanstack/react-query';
import { useRef } from 'react';
import type { Endpoint, Output } from '@shared/api/kit/endpoint';
import type { Topic } from '@shared/protocol/live';
import { call, type Sent } from './api';
import { useLive } from './live';

export const queryClient = new QueryClient({
  defaultOptions: {
    // Opening a record is logged and covers the page, so it happens when asked for and not on every focus.
    queries: {
      retry: false,
      refetchOnWindowFocus: false,
      staleTime: 2_000,
      networkMode: 'always',
      refetchOnReconnect: true,
    },
  },
});

interface QueryOptions {
  quiet?: boolean;
  progress?: boolean;
  /** Keeps the last answer on screen while the next is fetched, for paging. */
  keepPrevious?: boolean;
  /** Never starts from an earlier visit's answer, for a record that fills a form. */
  fresh?: boolean;
  /** Reads again in the background whenever this changes, on any device. */
  live?: Topic;
}

/** Reads an endpoint. With null for its input, it waits. */
export function useApi<E extends Endpoint>(
  endpoint: E,
  input: Sent<E> | null,
  { keepPrevious, fresh, live, ...options }: QueryOptions = {},
): UseQueryResult<Output<E>> {
  const queryKey = [endpoint.name, input, fresh];
  const unasked = useRef(false);
  function read(sent: Sent<E>, signal: AbortSignal): Promise<Output<E>> {
    const background = unasked.current;
    unasked.current = false;
    return call(endpoint, sent, { ...options, background, signal });
  }
  const query = useQuery<Output<E>>({
    queryKey,
    ...(fresh && { gcTime: 0 }),
    queryFn: input === null ? skipToken : ({ signal }) => read(input, signal),
    placeholderData: keepPrevious ? keepPreviousData : undefined,
  });
  useLive(input === null ? undefined : live, async () => {
    // A read that is under way may have begun before the change.
    if (queryClient.isFetching({ queryKey, exact: true }) > 0) await query.refetch({ cancelRefetch: false });
    unasked.current = true;
    await query.refetch();
  });
  return query;
}

/** One write can change a list, a calendar and a balance at once, so everything on screen is read again. */
export function refreshAll(): void {
  // Screens that are not open forget theirs, so that no form starts from a record as it was before.
  queryClient.removeQueries({ type: 'inactive' });
  void queryClient.invalidateQueries();
}
