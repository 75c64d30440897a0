import ExpandIcon from '@mui/icons-material/ExpandMore';
import MoreIcon from '@mui/icons-material/MoreHoriz';
import { Button, IconButton, Menu, MenuItem } from '@mui/material';
import { useState, type MouseEvent, type ReactElement } from 'react';

export interface Action {
  label: string;
  run: () => void;
  destructive?: boolean;
}

/** Actions that are seldom needed. In a table row it is an icon, which `label` names for a screen reader. */
export function ActionMenu({
  label,
  actions,
  inRow,
}: {
  label: string;
  actions: Action[];
  inRow?: boolean;
}): ReactElement | null {
  const [anchor, setAnchor] = useState<Element | null>(null);
  if (actions.length === 0) return null;
  const opener = {
    'aria-haspopup': 'menu',
    onClick: ({ currentTarget }: MouseEvent) => setAnchor(currentTarget),
  } as const;
  return (
    <>
      {inRow ? (
        <IconButton size="small" aria-label={label} sx={{ my: -0.5 }} {...opener}>
          <MoreIcon fontSize="small" />
        </IconButton>
      ) : (
        <Button endIcon={<ExpandIcon />} {...opener}>
          {label}
        </Button>
      )}
      {/* With no transition, focus is back on the button before a dialog takes note of where to return it. */}
      <Menu open={anchor !== null} anchorEl={anchor} onClose={() => setAnchor(null)} transitionDuration={0}>
        {actions.map((action) => (
          <MenuItem
            key={action.label}
            dense
            sx={action.destructive ? { color: 'error.main' } : undefined}
            onClick={() => {
              setAnchor(null);
              action.run();
            }}
          >
            {action.label}
          </MenuItem>
        ))}
      </Menu>
    </>
  );
}
