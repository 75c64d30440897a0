import { createTheme, ThemeProvider } from '@mui/material';
import type { ReactElement } from 'react';
import { Outlet } from 'react-router-dom';
import { largeTheme } from '@renderer/ui/large-theme';

const phoneTheme = createTheme(largeTheme, {
  components: {
    // Beside the message, a narrow screen would leave its button two characters a line.
    MuiAlert: { styleOverrides: { root: { flexWrap: 'wrap' }, message: { flex: '1 1 min(12rem, 70%)' } } },
    // The box of a multiline input is padded already.
    MuiOutlinedInput: { styleOverrides: { root: { '& textarea': { paddingBlock: 0 } } } },
  },
});

export function FamilyTheme(): ReactElement {
  return (
    <ThemeProvider theme={phoneTheme}>
      <Outlet />
    </ThemeProvider>
  );
}
