import { Box, Typography } from '@mui/material';
import { BarChart } from '@mui/x-charts/BarChart';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { TextLink } from '@renderer/ui/links';
import { Section } from '@renderer/ui/page';
import type { Month } from '@shared/japanese/calendar';
import { formatMonth, formatNumber } from '@shared/japanese/format';

interface MonthChartProps {
  title: string;
  unit: string;
  color: string;
  points: { month: Month; value: number }[];
  linkOf: (month: Month) => string;
}

/** A bar a month. The figures under the bars are the links, and what a screen reader gets. */
export function MonthChart({ title, unit, color, points, linkOf }: MonthChartProps): ReactElement {
  const navigate = useNavigate();
  if (points.length === 0) {
    return (
      <Section title={title}>
        <Typography variant="body2" color="textSecondary">
          最初の月を締めると表示されます。
        </Typography>
      </Section>
    );
  }
  return (
    <Section title={title}>
      <Box aria-hidden>
        <BarChart
          height={150}
          margin={{ top: 4, bottom: 0, left: 0, right: 0 }}
          borderRadius={3}
          skipAnimation
          disableKeyboardNavigation
          series={[
            {
              data: points.map(({ value }) => value),
              color,
              valueFormatter: (value) => `${formatNumber(value ?? 0)}${unit}`,
            },
          ]}
          xAxis={[
            { data: points.map(({ month }) => formatMonth(month)), position: 'none', categoryGapRatio: 0.45 },
          ]}
          yAxis={[{ position: 'none' }]}
          onItemClick={(_, { dataIndex }) => void navigate(linkOf(points[dataIndex]?.month ?? ''))}
        />
      </Box>
      <Box
        sx={{
          display: 'grid',
          gridAutoFlow: 'column',
          gridAutoColumns: 'minmax(0, 1fr)',
          textAlign: 'center',
          borderTop: 1,
          borderColor: 'divider',
        }}
      >
        {points.map(({ month, value }) => (
          <TextLink key={month} to={linkOf(month)} sx={{ pt: 0.5, fontSize: 12, fontWeight: 600 }}>
            <Typography variant="caption" component="span" color="textSecondary" sx={{ display: 'block' }}>
              {Number(month.slice(5))}月
            </Typography>
            {formatNumber(value)}
            {unit}
          </TextLink>
        ))}
      </Box>
    </Section>
  );
}
