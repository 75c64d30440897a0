import { Box, Button } from '@mui/material';
import { createContext, use, type ReactElement } from 'react';
import type { Action } from '../../ui/action-menu';
import { useKeys } from './use-keys';

export interface KeyAction extends Action {
  /** A capital letter. */
  key: string;
  primary?: boolean;
  disabled?: boolean;
}

/** True for the open item while rows are ticked, since the same keys then act on those. */
export const KeysYielded = createContext(false);

export function Key({ children }: { children: string }): ReactElement {
  return (
    <Box
      component="kbd"
      sx={{
        px: 0.5,
        border: 1,
        borderRadius: 0.5,
        font: 'inherit',
        fontSize: 11,
        lineHeight: 1.4,
        fontWeight: 600,
      }}
    >
      {children}
    </Box>
  );
}

/** Buttons that show the key that presses each. */
export function KeyBar({ actions }: { actions: (KeyAction | false)[] }): ReactElement {
  const yielded = use(KeysYielded);
  const offered = actions.filter((action) => action !== false);
  useKeys(
    Object.fromEntries(
      offered.flatMap(({ key, run, disabled }) => (yielded || disabled ? [] : [[key, run]])),
    ),
  );
  return (
    <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: 0.75 }}>
      {offered.map(({ key, label, run, primary, destructive, disabled }) => (
        <Button
          key={key}
          size="small"
          variant={primary ? 'contained' : 'outlined'}
          color={destructive ? 'error' : 'primary'}
          disabled={yielded || disabled}
          aria-keyshortcuts={key}
          onClick={run}
          sx={{ gap: 0.5, px: 0.75 }}
        >
          {label}
          <span aria-hidden>
            <Key>{key}</Key>
          </span>
        </Button>
      ))}
    </Box>
  );
}
