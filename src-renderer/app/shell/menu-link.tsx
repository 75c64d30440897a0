import { Box, ListItem, ListItemButton, Tooltip, Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { Link } from 'react-router-dom';

interface MenuLinkProps {
  label: string;
  to: string;
  current?: boolean;
  accessKey?: string;
  replace?: boolean;
  /** Why it cannot be used now. It stays reachable by keyboard, so that the reason can be read. */
  unavailable?: string | false;
}

export function MenuLink({
  label,
  to,
  current,
  accessKey,
  replace,
  unavailable,
}: MenuLinkProps): ReactElement {
  return (
    <ListItem disablePadding>
      <Tooltip describeChild placement="right" title={unavailable}>
        <ListItemButton
          component={Link}
          to={to}
          replace={replace}
          accessKey={accessKey}
          selected={current}
          aria-current={current ? 'page' : undefined}
          aria-disabled={unavailable ? true : undefined}
          onClick={unavailable ? (event) => event.preventDefault() : undefined}
          sx={{
            mx: 1,
            px: 1.5,
            py: 0.75,
            borderRadius: 1,
            typography: 'body2',
            justifyContent: 'space-between',
            ...(current && { fontWeight: 700, color: 'primary.dark' }),
            ...(unavailable && { color: 'text.disabled', cursor: 'default' }),
          }}
        >
          {label}
          {accessKey && (
            <Box component="kbd" aria-hidden sx={{ font: 'inherit', fontSize: 11, color: 'text.secondary' }}>
              Alt+{accessKey.toUpperCase()}
            </Box>
          )}
        </ListItemButton>
      </Tooltip>
    </ListItem>
  );
}

export function MenuGroup({ title, children }: { title?: string; children: ReactNode }): ReactElement {
  return (
    <Box sx={{ pt: 1 }}>
      {title && (
        <Typography
          variant="caption"
          component="p"
          color="textSecondary"
          sx={{ px: 2.5, py: 0.5, fontWeight: 600 }}
        >
          {title}
        </Typography>
      )}
      <Box component="ul" sx={{ m: 0, p: 0 }}>
        {children}
      </Box>
    </Box>
  );
}
