import { Box, Typography } from '@mui/material';
import { BarChart } from '@mui/x-charts/BarChart';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { TextLink } from '@renderer/ui/links';
import { Section } from '@renderer/ui/page';
import type { Month } from '@shared/japanese/calendar';
import { formatNumber } from '@shared/japanese/format';

export interface Bar {
  label: string;
  value: number;
  to: string;
}

interface BarLinksProps {
  title: string;
  unit: string;
  color: string;
  bars: readonly Bar[];
}

export const monthLabel = (month: Month): string => `${Number(month.slice(5))}月`;

/** Eight digits are more than fit under a bar. */
const compact = new Intl.NumberFormat('ja-JP', { notation: 'compact', maximumSignificantDigits: 4 });
const shorten = (value: number): string =>
  Math.abs(value) < 10_000_000 ? formatNumber(value) : compact.format(value);

/** The figures under the bars are the links, and what a screen reader gets. */
export function BarLinks({ title, unit, color, bars }: BarLinksProps): ReactElement {
  const navigate = useNavigate();
  const exactly = (value: number | null): string => `${formatNumber(value ?? 0)}${unit}`;
  if (bars.length === 0) {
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
          series={[{ data: bars.map(({ value }) => value), color, valueFormatter: exactly }]}
          xAxis={[{ data: bars.map(({ label }) => label), position: 'none', categoryGapRatio: 0.45 }]}
          yAxis={[{ position: 'none', ...(bars.every(({ value }) => value === 0) && { min: 0, max: 1 }) }]}
          onItemClick={(_, { dataIndex }) => void navigate(bars[dataIndex]?.to ?? '')}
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
        {bars.map(({ label, value, to }) => (
          <TextLink
            key={label}
            to={to}
            title={exactly(value)}
            sx={{ pt: 0.5, minHeight: 44, fontSize: 12, fontWeight: 600, whiteSpace: 'nowrap' }}
          >
            <Typography variant="caption" component="span" color="textSecondary" sx={{ display: 'block' }}>
              {label}
            </Typography>
            {shorten(value)}
            {unit}
          </TextLink>
        ))}
      </Box>
    </Section>
  );
}
