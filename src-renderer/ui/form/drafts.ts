// What was typed when a login expired. It waits in memory for the same person to sign in again.
import { useEffect, useEffectEvent, useState } from 'react';
import type { FieldValues } from 'react-hook-form';
import { useSession } from '../../platform/session';

const drafts = new Map<string, FieldValues>();

const keyOf = (form: string): string =>
  `${useSession.getState().user?.id ?? ''} ${form} ${location.pathname}`;

export const isDraftWaiting = (): boolean => drafts.size > 0 && useSession.getState().state === 'expired';

/** The draft that this form left, if any. A form with no name keeps none. */
export function useDraft(form: string | null): { key: string | null; values: FieldValues | undefined } {
  const [draft] = useState(() => {
    const key = form === null ? null : keyOf(form);
    return { key, values: key === null ? undefined : drafts.get(key) };
  });
  useEffect(() => {
    if (draft.key !== null) drafts.delete(draft.key);
  }, [draft]);
  return draft;
}

export function useKeepOnExpiry(key: string | null, unsaved: () => FieldValues | null): void {
  const keep = useEffectEvent(() => {
    const values = unsaved();
    if (key !== null && values) drafts.set(key, values);
  });
  useEffect(
    () =>
      useSession.subscribe(({ state }) => {
        if (state === 'expired') keep();
      }),
    [],
  );
}
