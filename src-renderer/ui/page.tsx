import { Box, Card, Stack, Typography } from '@mui/material';
import { useId, type ReactElement, type ReactNode } from 'react';

interface PageProps {
  /** The page's one h1. */
  title: ReactNode;
  /** Beside the title: status chips, a code. */
  badges?: ReactNode;
  /** At most one of these is `variant="contained"`. */
  actions?: ReactNode;
  /** Keeps a form from stretching across a wide screen. */
  narrow?: boolean;
  children: ReactNode;
}

const HEADING_ROW = {
  display: 'flex',
  alignItems: 'center',
  flexWrap: 'wrap',
  columnGap: 1.5,
  rowGap: 1,
} as const;

function Actions({ children }: { children: ReactNode }): ReactElement {
  return (
    <Box sx={{ ml: 'auto', display: 'flex', alignItems: 'center', flexWrap: 'wrap', gap: 1 }}>{children}</Box>
  );
}

export function Page({ title, badges, actions, narrow, children }: PageProps): ReactElement {
  return (
    <Stack spacing={2} useFlexGap sx={{ maxWidth: narrow ? 920 : 1600 }}>
      <Box sx={{ ...HEADING_ROW, minHeight: 38 }}>
        <Typography variant="h1">{title}</Typography>
        {badges}
        <Actions>{actions}</Actions>
      </Box>
      {children}
    </Stack>
  );
}

interface SectionProps {
  title: string;
  actions?: ReactNode;
  /** No padding, for a table that runs to the edges. */
  flush?: boolean;
  children: ReactNode;
}

export function Section({ title, actions, flush, children }: SectionProps): ReactElement {
  const headingId = useId();
  return (
    <Card component="section" aria-labelledby={headingId}>
      <Box sx={{ ...HEADING_ROW, px: 2, py: 1, minHeight: 48 }}>
        <Typography variant="h2" id={headingId}>
          {title}
        </Typography>
        <Actions>{actions}</Actions>
      </Box>
      <Box sx={flush ? undefined : { px: 2, pb: 2 }}>{children}</Box>
    </Card>
  );
}
