import { jaJP } from '@mui/material/locale';
import { createTheme } from '@mui/material/styles';

const INK = '#1f2a2c';
const LINE = '#dbe1df';
const TEAL = '#14666b';

/** On a tablet, whatever can be pressed is large enough for a finger. */
const TOUCH = '@media (pointer: coarse)';
const FINGER = { [TOUCH]: { minHeight: 44, minWidth: 44 } };

/** Every text colour has a contrast of 4.5 or more on white and on the page's ground. */
export const theme = createTheme(
  {
    motion: { reducedMotion: 'system' },
    palette: {
      primary: { main: TEAL, light: '#e3f0ef', dark: '#0d4a4e' },
      secondary: { main: '#9a5b00', light: '#fdf3df' },
      error: { main: '#b3261e' },
      warning: { main: '#8f5400' },
      success: { main: '#22693a' },
      info: { main: '#1f5f99' },
      text: { primary: INK, secondary: '#556366' },
      background: { default: '#f5f7f6' },
      divider: LINE,
    },
    shape: { borderRadius: 6 },
    typography: {
      fontFamily: '"Noto Sans JP", "Noto Sans CJK JP", "Hiragino Sans", "Yu Gothic UI", Meiryo, sans-serif',
      h1: { fontSize: '1.375rem', fontWeight: 700, lineHeight: 1.4 },
      h2: { fontSize: '1rem', fontWeight: 700, lineHeight: 1.5 },
      h3: { fontSize: '0.875rem', fontWeight: 700, lineHeight: 1.5 },
      button: { textTransform: 'none', fontWeight: 600 },
    },
    components: {
      MuiCssBaseline: {
        styleOverrides: {
          body: { fontVariantNumeric: 'tabular-nums', overflowWrap: 'anywhere', lineBreak: 'strict' },
          'a:focus-visible': { outline: `2px solid ${TEAL}`, outlineOffset: 2 },
        },
      },
      MuiButtonBase: {
        defaultProps: { disableRipple: true },
        styleOverrides: { root: { '&.Mui-focusVisible': { outline: `2px solid ${INK}`, outlineOffset: 1 } } },
      },
      MuiButton: {
        defaultProps: { disableElevation: true },
        styleOverrides: { root: { whiteSpace: 'nowrap', ...FINGER } },
      },
      MuiIconButton: { styleOverrides: { root: FINGER } },
      MuiToggleButton: { styleOverrides: { root: FINGER } },
      MuiCheckbox: { styleOverrides: { root: FINGER } },
      MuiListItemButton: { styleOverrides: { root: FINGER } },
      MuiMenuItem: { styleOverrides: { root: { '&&': FINGER } } },
      MuiCard: { defaultProps: { variant: 'outlined' } },
      MuiChip: { defaultProps: { size: 'small' } },
      MuiLink: { defaultProps: { underline: 'hover' } },
      MuiTextField: { defaultProps: { size: 'small' } },
      MuiOutlinedInput: {
        styleOverrides: {
          // A field that takes the focus for its error must not stay under the header.
          input: { scrollMarginTop: 80 },
          root: { backgroundColor: '#fff', [TOUCH]: { minHeight: 44 } },
          notchedOutline: { borderColor: '#879497' },
        },
      },
      // The help under a disabled field says why it is, so it stays readable.
      MuiFormHelperText: {
        styleOverrides: { root: { marginInline: 0, '&.Mui-disabled': { color: '#556366' } } },
      },
      MuiDialogTitle: { styleOverrides: { root: { fontSize: '1.125rem', fontWeight: 700 } } },
      MuiTable: { defaultProps: { size: 'small' } },
      MuiTableCell: {
        styleOverrides: {
          root: { borderColor: LINE, paddingInline: 12, overflowWrap: 'normal' },
          head: { fontWeight: 600, color: '#465457', backgroundColor: '#f0f3f2', whiteSpace: 'nowrap' },
        },
      },
    },
  },
  jaJP,
);
