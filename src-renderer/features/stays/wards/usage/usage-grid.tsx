import { Box, useMediaQuery } from '@mui/material';
import {
  memo,
  useId,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
  type KeyboardEvent,
  type MouseEvent,
  type ReactElement,
} from 'react';
import { flushSync } from 'react-dom';
import type { Usage, UsageRow } from '@shared/api/stays/usage';
import { sum } from '@shared/kit/collections';
import { datesOf, monthOf, weekdayOf, type IsoDate, type Month } from '@shared/japanese/calendar';
import { formatNumber, formatYen, WEEKDAYS } from '@shared/japanese/format';
import { billedTotal, countUsed, usageDays, type PlanMarks } from '@shared/rules/usage-days';
import { isSecondTap } from '@renderer/ui/repeats';
import { GridRow } from './grid-row';
import { GRID_STYLES, NAME_WIDTH, ROW_HEIGHT, TOTAL_WIDTH } from './grid-styles';
import { VisibleRows } from './visible-rows';

interface UsageGridProps {
  usage: Usage;
  rows: readonly UsageRow[];
  plans: PlanMarks;
  showsYen: boolean;
  onOpen: (row: UsageRow, date: IsoDate) => void;
}

const STEPS: Record<string, [rows: number, days: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-10, 0],
  PageDown: [10, 0],
  Home: [0, -31],
  End: [0, 31],
};

const SCROLLER = {
  ...GRID_STYLES,
  // To the foot of the window, so that the totals and the legend are in view.
  maxHeight: 'max(320px, calc(100dvh - var(--top, 0px) - 68px))',
  scrollPadding: `${ROW_HEIGHT}px ${TOTAL_WIDTH}px ${ROW_HEIGHT}px ${NAME_WIDTH}px`,
};

const within = (value: number, length: number): number => Math.max(0, Math.min(length - 1, value));

export const UsageGrid = memo(function UsageGrid({
  usage,
  rows,
  plans,
  showsYen,
  onOpen,
}: UsageGridProps): ReactElement {
  const { month, today, ward_id: wardId } = usage;
  const dates = datesOf(month);
  const activeId = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const [cursor, setCursor] = useState({ row: 0, day: Math.max(0, dates.indexOf(today)) });
  const active = { row: within(cursor.row, rows.length), day: within(cursor.day, dates.length) };

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const place = (): void =>
      element.style.setProperty('--top', `${element.getBoundingClientRect().top + window.scrollY}px`);
    place();
    // A notice that comes or goes above the grid changes the page's height.
    const observer = new ResizeObserver(() => requestAnimationFrame(place));
    observer.observe(document.body);
    return () => observer.disconnect();
  }, []);

  // Turning the tablet or showing amounts changes which days fit.
  const upright = useMediaQuery('(orientation: portrait)');
  useLayoutEffect(() => {
    scroller.current?.querySelector('.today')?.scrollIntoView({ block: 'nearest', inline: 'center' });
  }, [upright, showsYen]);

  function open(at: typeof cursor): void {
    const [row, date] = [rows[at.row], dates[at.day]];
    setCursor(at);
    if (row && date) onOpen(row, date);
  }

  function onClick(event: MouseEvent): void {
    const indexOf = (name: string): string | null | undefined =>
      event.target instanceof Element
        ? event.target.closest(`[data-${name}]`)?.getAttribute(`data-${name}`)
        : null;
    const row = indexOf('row');
    if (row && !isSecondTap(event)) open({ row: Number(row), day: Number(indexOf('day') ?? active.day) });
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = STEPS[event.key];
    if (event.altKey || (!step && event.key !== 'Enter' && event.key !== ' ')) return;
    event.preventDefault();
    if (step) {
      flushSync(() => setCursor({ row: active.row + step[0], day: active.day + step[1] }));
      document.getElementById(activeId)?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    } else open(active);
  }

  return (
    <Box
      ref={scroller}
      role="grid"
      aria-label="利用状況"
      aria-rowcount={rows.length + 2}
      aria-activedescendant={activeId}
      tabIndex={0}
      className={showsYen ? 'yen' : undefined}
      onClick={onClick}
      onKeyDown={onKeyDown}
      sx={SCROLLER}
    >
      <div
        role="presentation"
        style={{ minWidth: `calc(${NAME_WIDTH + TOTAL_WIDTH}px + ${dates.length} * var(--day))` }}
      >
        <Headings month={month} today={today} />
        <VisibleRows rows={rows} kept={active.row}>
          {(row, index) => (
            <GridRow
              key={row.id}
              {...{ row, index, month, wardId, today, plans, showsYen, activeId }}
              activeDay={index === active.row ? active.day : null}
            />
          )}
        </VisibleRows>
        <Totals rows={rows} month={month} wardId={wardId} />
      </div>
    </Box>
  );
});

const WEEKEND: Record<number, string> = { 0: 'sunday', 6: 'saturday' };

const Headings = memo(function Headings({ month, today }: { month: Month; today: IsoDate }): ReactElement {
  return (
    <div role="row" aria-rowindex={1} className="head">
      <div role="columnheader" className="name">
        利用者
      </div>
      {datesOf(month).map((date, index) => (
        <div key={date} role="columnheader" className={date === today ? 'today' : WEEKEND[weekdayOf(date)]}>
          {index + 1}
          <small>{WEEKDAYS[weekdayOf(date)]}</small>
        </div>
      ))}
      <div role="columnheader" className="total">
        月合計
        <small>{month >= monthOf(today) ? '税込・見込み' : '税込'}</small>
      </div>
    </div>
  );
});

const Totals = memo(function Totals({
  rows,
  month,
  wardId,
}: {
  rows: readonly UsageRow[];
  month: Month;
  wardId: number | null;
}): ReactElement {
  const users = useMemo(() => rows.map((row) => usageDays(row, month, wardId)), [rows, month, wardId]);
  return (
    <div role="row" aria-rowindex={rows.length + 2} className="foot">
      <div role="rowheader" className="name">
        合計 {formatNumber(rows.length)}人
      </div>
      {datesOf(month).map((date, index) => (
        <div key={date} role="gridcell">
          {sum(users, (days) => Number(days[index]?.used))}
        </div>
      ))}
      <div role="gridcell" className="total">
        {formatYen(billedTotal(rows))}
        <small>延べ{formatNumber(sum(users, countUsed))}日</small>
      </div>
    </div>
  );
});
