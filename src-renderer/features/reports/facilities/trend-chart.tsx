import { Box, useTheme } from '@mui/material';
import { BarChart } from '@mui/x-charts/BarChart';
import type { ReactElement } from 'react';
import type { Trend } from '@shared/api/reports/facility-report';
import { formatMonth } from '@shared/japanese/format';
import { Section } from '@renderer/ui/page';
import { monthLabel } from '../bar-links';
import { shown, type Measure } from './measures';

const compact = new Intl.NumberFormat('ja-JP', { notation: 'compact', maximumSignificantDigits: 3 });

interface TrendChartProps {
  title: string;
  measure: Measure;
  months: Trend['months'];
  actions?: ReactElement;
}

/** A year of one figure, beside the year before. */
export function TrendChart({ title, measure, months, actions }: TrendChartProps): ReactElement {
  const { palette } = useTheme();
  const years = [
    { side: 'last_year', label: '前年', color: palette.grey[400] },
    { side: 'figures', label: '当年', color: palette.primary.main },
  ] as const;
  const series = years
    .filter(({ side }) => side === 'figures' || months.some((month) => month[side]))
    .map(({ side, ...style }) => ({
      ...style,
      data: months.map((month) => month[side]?.[measure.key] ?? null),
      valueFormatter: (value: number | null) => (value === null ? '—' : measure.format(value)),
    }));
  const inWords = months
    .filter(({ figures, last_year }) => figures ?? last_year)
    .map(
      ({ month, figures, last_year }) =>
        `${formatMonth(month)} ${shown(measure, figures)}（前年 ${shown(measure, last_year)}）`,
    );

  // The heading is as tall with no action, so that charts side by side share a baseline.
  return (
    <Section title={title} actions={<Box sx={{ minHeight: 40 }}>{actions}</Box>}>
      <Box role="img" aria-label={`${measure.label}：${inWords.join('、')}`}>
        <BarChart
          height={190}
          margin={{ top: 12, bottom: 0, left: 0, right: 0 }}
          borderRadius={2}
          skipAnimation
          hideLegend={series.length === 1}
          disableKeyboardNavigation
          grid={{ horizontal: true }}
          series={series}
          xAxis={[{ data: months.map(({ month }) => monthLabel(month)), disableTicks: true }]}
          yAxis={[
            {
              width: 60,
              tickNumber: 4,
              disableLine: true,
              disableTicks: true,
              valueFormatter: (value: number) =>
                compact.format(value) + (measure.format(0).endsWith('%') ? '%' : ''),
              ...(series.every(({ data }) => data.every((value) => !value)) && { min: 0, max: 1 }),
            },
          ]}
        />
      </Box>
    </Section>
  );
}
