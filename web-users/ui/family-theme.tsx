import { ThemeProvider } from '@mui/material';
import type { ReactElement } from 'react';
import { Outlet } from 'react-router-dom';
import { largeTheme } from '@renderer/ui/large-theme';

export function FamilyTheme(): ReactElement {
  return (
    <ThemeProvider theme={largeTheme}>
      <Outlet />
    </ThemeProvider>
  );
}
