import { Card, CardActionArea, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';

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
        sx={{ p: 2, height: '100%', '&.Mui-focusVisible': { outlineOffset: -2 } }}
      >
        <Typography variant="body2" color="textSecondary">
          {label}
        </Typography>
        <Typography sx={{ fontSize: 24, fontWeight: 700, color: urgent ? 'warning.main' : 'text.primary' }}>
          {value}
        </Typography>
        <Typography variant="caption" color="textSecondary">
          {note}
        </Typography>
      </CardActionArea>
    </Card>
  );
}
