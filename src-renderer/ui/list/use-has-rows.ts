import type { UseQueryResult } from '@tanstack/react-query';
import type { List, Page } from '@shared/api/kit/list';
import { useApi } from '../../platform/queries';

/** Whether a list has any row under these filters. False until it is known, and with null, which asks nothing. */
export function useHasRows(
  list: List,
  filters: Record<string, string | number | boolean> | null = {},
): boolean {
  const query = useApi(list.page, filters && { ...filters, per_page: 1 }, { quiet: true }) as UseQueryResult<
    Page<unknown>
  >;
  return Boolean(query.data?.meta.total);
}
