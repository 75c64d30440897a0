import { useLayoutEffect, useState, type RefObject } from 'react';
import { flushSync } from 'react-dom';
import { ROW_HEIGHT } from './grid-styles';

const ROWS_AHEAD = 6;

/** The rows that are in view or about to be. Only those are in the page, so a ward of any size costs the same. */
export function useWindow(scroller: RefObject<HTMLElement | null>): { first: number; last: number } {
  const [range, setRange] = useState({ first: 0, last: 0 });
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    function measure(): void {
      const top = Math.floor((element?.scrollTop ?? 0) / ROW_HEIGHT);
      const [first, last] = [top - ROWS_AHEAD, top + Math.ceil(window.innerHeight / ROW_HEIGHT) + ROWS_AHEAD];
      setRange((now) => (now.first === first && now.last === last ? now : { first, last }));
    }
    measure();
    const stop = new AbortController();
    // Drawn in the same frame as the scroll, or a fling would show blank rows.
    element.addEventListener('scroll', () => flushSync(measure), { passive: true, signal: stop.signal });
    window.addEventListener('resize', measure, { signal: stop.signal });
    return () => stop.abort();
  }, [scroller]);
  return range;
}
