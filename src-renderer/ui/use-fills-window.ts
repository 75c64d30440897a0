import { useCallback, useState, type CSSProperties, type RefCallback } from 'react';

/** The space under the page, less what the shell's own padding can spare. */
const FOOT = 12;
const SHELL_PADDING = 40;

/** Props that keep an element within the window, so that a grid in it scrolls and its buttons stay in reach. */
export function useFillsWindow(): { ref: RefCallback<HTMLElement>; style: CSSProperties } {
  const [top, setTop] = useState(0);
  const ref = useCallback((element: HTMLElement | null) => {
    if (!element) return undefined;
    // A banner or a wrapped heading moves the element, and either changes the page's size.
    const observer = new ResizeObserver(() =>
      setTop(Math.round(element.getBoundingClientRect().top + scrollY)),
    );
    observer.observe(document.body);
    return () => observer.disconnect();
  }, []);
  return {
    ref,
    style: { maxHeight: `max(360px, 100dvh - ${top + FOOT}px)`, marginBottom: FOOT - SHELL_PADDING },
  };
}
