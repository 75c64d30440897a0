import { useEffect } from 'react';
import { useBlocker } from 'react-router-dom';
import { whenLoginEnds } from '../../platform/session';
import { confirm } from '../confirm';
import { isDraftWaiting } from './drafts';

/** The forms that hold edits not yet saved. */
export const unsavedForms = new Set<string>();
// With the login gone there is nothing to go back and save.
whenLoginEnds(() => unsavedForms.clear());

export function confirmDiscard(): Promise<boolean> {
  return confirm({
    title: '入力内容を破棄しますか？',
    body: '保存していない入力内容は失われます。',
    action: '破棄する',
    destructive: true,
  });
}

/** Asks before a change of page, a reload or a closed window loses an edit. The router allows one of these. */
export function LeaveGuard(): null {
  const blocker = useBlocker(
    ({ currentLocation, nextLocation }) =>
      unsavedForms.size > 0 && currentLocation.pathname !== nextLocation.pathname,
  );

  useEffect(() => {
    if (blocker.state !== 'blocked') return;
    // A second press of Back asks anew, and only that answer counts.
    let isLatest = true;
    void confirmDiscard().then((discard) => {
      if (isLatest) (discard ? blocker.proceed : blocker.reset)();
    });
    return () => {
      isLatest = false;
    };
  }, [blocker]);

  useEffect(() => {
    function warn(event: BeforeUnloadEvent): void {
      if (unsavedForms.size > 0 || isDraftWaiting()) event.preventDefault();
    }
    window.addEventListener('beforeunload', warn);
    return () => window.removeEventListener('beforeunload', warn);
  }, []);
  return null;
}
