import { useLayoutEffect, useRef, useState, type ReactElement, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { ROW_HEIGHT } from './grid-styles';

const ROWS_AHEAD = 4;

interface VisibleRowsProps<Row> {
  rows: readonly Row[];
  /** The row that the keyboard is on, which must stay in the page wherever it is. */
  kept: number;
  children: (row: Row, index: number) => ReactNode;
}

/** Only the rows in view, or about to be, are in the page. So a ward of any size scrolls at the same cost. */
export function VisibleRows<Row>({ rows, kept, children }: VisibleRowsProps<Row>): ReactElement {
  const body = useRef<HTMLDivElement>(null);
  const [first, setFirst] = useState(0);
  const [count, setCount] = useState(0);

  useLayoutEffect(() => {
    const grid = body.current?.closest('[role=grid]');
    if (!grid) return;
    const resize = (): void => setCount(Math.ceil(window.innerHeight / ROW_HEIGHT));
    // Drawn in the same frame as the scroll, or a fling would show blank rows.
    const scroll = (): void => flushSync(() => setFirst(Math.floor(grid.scrollTop / ROW_HEIGHT)));
    const stop = new AbortController();
    grid.addEventListener('scroll', scroll, { passive: true, signal: stop.signal });
    window.addEventListener('resize', resize, { signal: stop.signal });
    resize();
    return () => stop.abort();
  }, []);

  const isShown = (index: number): boolean =>
    index === kept || (first - ROWS_AHEAD <= index && index <= first + count);
  return (
    <div
      ref={body}
      role="rowgroup"
      className="body"
      style={{ position: 'relative', height: rows.length * ROW_HEIGHT }}
    >
      {rows.flatMap((row, index) => (isShown(index) ? [children(row, index)] : []))}
    </div>
  );
}
