import type { UseQueryResult } from '@tanstack/react-query';
import { useState } from 'react';
import type { List, Page } from '@shared/api/kit/list';
import { useApi } from '../../platform/queries';
import { useUrlParams } from '../../ui/url-params';
import { useKeys } from './use-keys';

export type Fixed = Record<string, string | number | boolean | null>;

interface QueueState<Row> {
  input: Fixed;
  query: UseQueryResult<Page<Row>>;
  rows: Row[];
  openId: number | null;
  open: (id: number) => void;
  ticked: Row[];
  toggle: (id: number) => void;
  tickOnly: (ids: number[]) => void;
  /** Opens the next item that is not one of these. With none left, the last one dealt with stays open. */
  moveOnFrom: (ids: readonly number[]) => void;
}

/** The open item stays open when it leaves the list, so that a colleague's save takes nothing from under a form. */
export function useQueue<Row extends { id: number }>(
  list: List<Row>,
  fixed: Fixed,
  tickable: boolean,
): QueueState<Row> {
  const [params] = useUrlParams();
  const input = { ...Object.fromEntries(params), ...fixed };
  const query = useApi(list.page, input, {
    keepPrevious: true,
    fresh: true,
    live: 'wards',
  }) as UseQueryResult<Page<Row>>;
  const rows = query.data?.data ?? [];

  const view = params.toString();
  const [state, setState] = useState({
    view,
    openId: Number(params.get('open')) || null,
    tickedIds: [] as number[],
  });
  const { openId, tickedIds } = state;
  const open = (id: number): void => setState((now) => ({ ...now, openId: id }));
  const tickOnly = (ids: number[]): void => setState((now) => ({ ...now, tickedIds: ids }));
  if (state.view !== view) setState({ view, openId: null, tickedIds: [] });
  else if (openId === null && rows[0] && !query.isPlaceholderData) open(rows[0].id);

  const index = rows.findIndex(({ id }) => id === openId);
  const ticked = rows.filter(({ id }) => tickedIds.includes(id));
  const toggle = (id: number): void =>
    tickOnly(tickedIds.includes(id) ? tickedIds.filter((other) => other !== id) : [...tickedIds, id]);
  const step = (by: number) => (): void => {
    const row = rows[index === -1 ? 0 : index + by];
    if (row) open(row.id);
  };

  useKeys({ J: step(1), ArrowDown: step(1), K: step(-1), ArrowUp: step(-1) }, { repeats: true });
  useKeys(
    tickable
      ? {
          X: () => openId !== null && toggle(openId),
          'Shift+X': () => tickOnly(ticked.length === rows.length ? [] : rows.map(({ id }) => id)),
          Escape: () => tickOnly([]),
        }
      : {},
  );

  function moveOnFrom(ids: readonly number[]): void {
    const from = Math.max(index, 0);
    const next = [...rows.slice(from), ...rows.slice(0, from)].find(({ id }) => !ids.includes(id));
    if (next) open(next.id);
  }
  return { input, query, rows, openId, open, ticked, toggle, tickOnly, moveOnFrom };
}
