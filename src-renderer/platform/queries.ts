import {
  keepPreviousData,
  QueryClient,
  skipToken,
  useQuery,
  type UseQueryResult,
} from '@tanstack/react-query';
import type { Endpoint, Output } from '@shared/api/kit/endpoint';
import { call, type Sent } from './api';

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
}

/** Reads an endpoint. With null for its input, it waits. */
export function useApi<E extends Endpoint>(
  endpoint: E,
  input: Sent<E> | null,
  { keepPrevious, fresh, ...options }: QueryOptions = {},
): UseQueryResult<Output<E>> {
  return useQuery<Output<E>>({
    queryKey: [endpoint.name, input, fresh],
    ...(fresh && { gcTime: 0 }),
    queryFn: input === null ? skipToken : ({ signal }) => call(endpoint, input, { ...options, signal }),
    placeholderData: keepPrevious ? keepPreviousData : undefined,
  });
}

/** One write can change a list, a calendar and a balance at once, so everything on screen is read again. */
export function refreshAll(): void {
  // Screens that are not open forget theirs, so that no form starts from a record as it was before.
  queryClient.removeQueries({ type: 'inactive' });
  void queryClient.invalidateQueries();
}
