import { Box, Card, CardActionArea, Typography } from '@mui/material';
import { useId, type ReactElement, type ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { formatNumber } from '@shared/japanese/format';

interface TileProps {
  label: string;
  value: string;
  note?: string;
  to: string;
  /** Someone has to act on it. */
  urgent?: boolean;
}

/** A figure that leads to the list behind it. */
export function Tile({ label, value, note, to, urgent }: TileProps): ReactElement {
  return (
    <Card sx={urgent ? { borderColor: 'secondary.main', bgcolor: 'secondary.light' } : undefined}>
      <CardActionArea
        component={Link}
        to={to}
        sx={{ p: 1.5, height: '100%', '&.Mui-focusVisible': { outlineOffset: -2 } }}
      >
        <Typography variant="body2" color="textSecondary" sx={{ wordBreak: 'auto-phrase' }}>
          {label}
        </Typography>
        <Typography sx={{ fontSize: 24, fontWeight: 700, color: urgent ? 'warning.main' : 'text.primary' }}>
          {value}
        </Typography>
        {note && (
          <Typography variant="caption" color="textSecondary">
            {note}
          </Typography>
        )}
      </CardActionArea>
    </Card>
  );
}

/** Work that waits. It stands out while there is any, unless it is `calm`. Until it is counted it shows a dash. */
export function CountTile({
  count,
  unit = '件',
  calm,
  ...tile
}: Omit<TileProps, 'value' | 'urgent'> & {
  count: number | undefined;
  unit?: string;
  calm?: boolean;
}): ReactElement {
  return (
    <Tile
      {...tile}
      value={count === undefined ? '—' : `${formatNumber(count)}${unit}`}
      urgent={!calm && Boolean(count)}
    />
  );
}

export function Tiles({ title, children }: { title: string; children: ReactNode }): ReactElement {
  const id = useId();
  return (
    <section aria-labelledby={id}>
      <Typography id={id} variant="h2" sx={{ mb: 1 }}>
        {title}
      </Typography>
      <Box
        sx={{
          display: 'grid',
          gridTemplateColumns: {
            xs: 'repeat(auto-fill, minmax(152px, 1fr))',
            md: 'repeat(auto-fill, minmax(172px, 1fr))',
          },
          gap: 1.5,
        }}
      >
        {children}
      </Box>
    </section>
  );
}
