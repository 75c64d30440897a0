import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useNavigate, useOutletContext } from 'react-router-dom';
import { call } from '@renderer/platform/api';
import { queryClient } from '@renderer/platform/queries';
import {
  getEntry,
  getEntryCustomer,
  getEntryUser,
  type Entry,
  type EntryCustomer,
  type EntryPerson,
} from '@shared/api/families/entry';
import { entryPathOf } from '@shared/rules/entry-code';
import { familyPath } from '@shared/screens/family-screens';

export interface Progress {
  entry: Entry;
  customer: EntryCustomer | null;
  user: EntryPerson | null;
}

const QUIET = { quiet: true };

async function loadProgress(): Promise<Progress | null> {
  const { data: entry } = await call(getEntry, {}, QUIET);
  if (!entry) return null;
  const { customer_id: customerId, user_id: userId } = entry;
  const [customer, user] = await Promise.all([
    customerId === null ? null : call(getEntryCustomer, { customerId }, QUIET),
    userId === null ? null : call(getEntryUser, { userId }, QUIET),
  ]);
  return { entry, customer: customer?.data ?? null, user: user?.data ?? null };
}

const PROGRESS = { queryKey: ['entry'], queryFn: loadProgress, gcTime: 0 };

export function useProgressQuery(): UseQueryResult<Progress | null> {
  return useQuery(PROGRESS);
}

/** For screens behind the guard. */
export function useProgress(): Progress {
  return useOutletContext();
}

export function nextPath({ next, user_id }: Entry): string {
  if (next === 'contractor') return familyPath('entry.contractor.input', { id: user_id ?? 0 });
  if (next === 'contract') return familyPath('entry.contract.input');
  return familyPath(next === 'nothing' ? 'entry.complete' : 'entry.input');
}

/** Where to come back to from a detour. With nothing typed yet, the poster's page offers the known users. */
export function resumePath(entry: Entry): string {
  return entry.next === 'user' && entry.code !== null ? entryPathOf(entry.code) : nextPath(entry);
}

/** Reads the entry again before moving, so that no page judges it by how it was. The default is its next step. */
export function useAdvance(): (path?: string, options?: { replace: boolean }) => Promise<void> {
  const navigate = useNavigate();
  return async (path, options) => {
    await queryClient.cancelQueries({ queryKey: PROGRESS.queryKey });
    const progress = await loadProgress();
    queryClient.setQueryData(PROGRESS.queryKey, progress);
    await navigate(path ?? (progress ? nextPath(progress.entry) : '/'), options);
  };
}
