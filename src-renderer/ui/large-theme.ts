import { createTheme } from '@mui/material/styles';
import { theme } from './theme';

const TARGET = { minHeight: 44, minWidth: 44 };

/** For pages that families see: no text under 16 px, and no target under 44 px. */
export const largeTheme = createTheme(theme, {
  typography: { body2: { fontSize: '1rem' } },
  components: {
    // Beside the message, a narrow screen would leave its button two characters a line.
    MuiAlert: { styleOverrides: { root: { flexWrap: 'wrap' }, message: { flex: '1 1 min(12rem, 70%)' } } },
    MuiButton: { styleOverrides: { root: { ...TARGET, fontSize: '1rem', whiteSpace: 'normal' } } },
    MuiIconButton: { styleOverrides: { root: TARGET } },
    MuiCheckbox: { styleOverrides: { root: TARGET } },
    MuiRadio: { styleOverrides: { root: TARGET } },
    MuiChip: {
      styleOverrides: {
        root: { '&&': { height: 'auto', fontSize: '1rem' } },
        label: { whiteSpace: 'normal' },
      },
    },
    MuiFormLabel: { styleOverrides: { root: { color: theme.palette.text.primary, fontWeight: 600 } } },
    MuiTextField: { defaultProps: { size: 'medium' } },
    // A label that floats in the outline is shrunk to 12 px, so here it stands above the box.
    MuiInputLabel: {
      styleOverrides: { root: { position: 'static', transform: 'none', marginBottom: 4, fontWeight: 600 } },
    },
    MuiOutlinedInput: {
      styleOverrides: {
        // The box of a multiline input is padded already.
        root: { '& textarea': { paddingBlock: 0 } },
        input: { paddingBlock: 12.5 },
        notchedOutline: { '& legend': { maxWidth: 0 } },
      },
    },
    MuiFormHelperText: { styleOverrides: { root: { fontSize: '1rem', lineHeight: 1.5 } } },
  },
});
