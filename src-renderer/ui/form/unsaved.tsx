import { useEffect } from 'react';
import { useBlocker } from 'react-router-dom';
import { useSession } from '../../platform/session';
import { confirm } from '../confirm';

/** The forms that hold edits not yet saved. */
export const unsavedForms = new Set<string>();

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
    void confirmDiscard().then((discard) => (discard ? blocker.proceed() : blocker.reset()));
  }, [blocker]);

  useEffect(() => {
    function warn(event: BeforeUnloadEvent): void {
      if (unsavedForms.size > 0) event.preventDefault();
    }
    window.addEventListener('beforeunload', warn);
    // With the login gone there is nothing to go back and save.
    const unsubscribe = useSession.subscribe(({ user }) => {
      if (!user) unsavedForms.clear();
    });
    return () => {
      window.removeEventListener('beforeunload', warn);
      unsubscribe();
    };
  }, []);
  return null;
}
