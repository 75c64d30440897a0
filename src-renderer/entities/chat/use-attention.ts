import { useEffect, useState, useSyncExternalStore } from 'react';

function onFocusChange(changed: () => void): () => void {
  const listening = new AbortController();
  const { signal } = listening;
  for (const event of ['focus', 'blur']) window.addEventListener(event, changed, { signal });
  document.addEventListener('visibilitychange', changed, { signal });
  return () => listening.abort();
}

/** False while the window is behind another, where nothing counts as read. */
export function useWindowInUse(): boolean {
  return useSyncExternalStore(onFocusChange, () => !document.hidden && document.hasFocus());
}

/** A ref for an element, and whether it has been scrolled into sight. */
export function useInSight(): [(element: Element | null) => void, boolean] {
  const [element, setElement] = useState<Element | null>(null);
  const [inSight, setInSight] = useState(false);
  useEffect(() => {
    if (!element) return;
    const observer = new IntersectionObserver((entries) =>
      setInSight(entries.at(-1)?.isIntersecting ?? false),
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, [element]);
  return [setElement, element !== null && inSight];
}
