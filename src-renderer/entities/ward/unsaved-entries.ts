import { useEffect, useId } from 'react';
import { ApiError } from '../../platform/api-error';
import { unsavedForms } from '../../ui/form/unsaved';

/** Nobody knows whether the call was saved, and only sending it again can tell. */
export function isLost(error: unknown): boolean {
  return !(error instanceof ApiError) || error.status === null || error.status >= 500;
}

/** Asks before the page is left, for entries that are in no form. */
export function useUnsaved(unsaved: boolean): void {
  const id = useId();
  useEffect(() => {
    if (unsaved) unsavedForms.add(id);
    return () => void unsavedForms.delete(id);
  }, [unsaved, id]);
}
