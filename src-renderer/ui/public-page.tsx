import { Box, Card, Stack, ThemeProvider, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { Brand } from './brand';
import { largeTheme } from './large-theme';
import { TextLink } from './links';

/** A page outside the shell: one card, as good on a phone as on a desk. */
export function PublicPage({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <ThemeProvider theme={largeTheme}>
      <Box component="main" sx={{ mx: 'auto', maxWidth: 480, px: 2, py: { xs: 3, sm: 8 } }}>
        <TextLink to="/" underline="none" sx={{ display: 'inline-flex', minHeight: 44, mb: 2 }}>
          <Brand size={34} />
        </TextLink>
        <Card sx={{ p: { xs: 2.5, sm: 4 } }}>
          <Stack spacing={2.5} useFlexGap>
            <Typography variant="h1">{title}</Typography>
            {children}
          </Stack>
        </Card>
      </Box>
    </ThemeProvider>
  );
}
