import MenuIcon from '@mui/icons-material/Menu';
import { AppBar, Box, IconButton, ToggleButton, ToggleButtonGroup, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { Role } from '@shared/enums/roles';
import { pathTo, type View } from '@shared/screens/screens';
import { useUser } from '../../entities/login/login';
import { useView } from '../../platform/remembered';
import { Brand } from '../../ui/brand';
import { TextLink } from '../../ui/links';
import { StatusChip } from '../../ui/status-chip';
import { HeaderSearch } from './header-search';
import { InboxLinks } from './inbox-links';
import { ProfileMenu } from './profile-menu';

export const HEADER_HEIGHT = 56;

interface HeaderProps {
  menuOpen: boolean;
  onMenu: () => void;
}

export function Header({ menuOpen, onMenu }: HeaderProps): ReactElement {
  const { role, company, customer } = useUser();
  return (
    <AppBar
      position="sticky"
      color="inherit"
      elevation={0}
      sx={{
        height: HEADER_HEIGHT,
        px: 1.5,
        flexDirection: 'row',
        alignItems: 'center',
        gap: 1.5,
        borderBottom: 1,
        borderColor: 'divider',
      }}
    >
      <IconButton aria-keyshortcuts="Alt+M" aria-label="メニュー" aria-expanded={menuOpen} onClick={onMenu}>
        <MenuIcon />
      </IconButton>
      <TextLink to={pathTo('dashboard')} accessKey="1" underline="none" sx={{ display: 'flex' }}>
        <Brand />
      </TextLink>
      <StatusChip label={customer ? '法人向け' : '当社'} tone="info" />
      <Box sx={{ minWidth: 0, maxWidth: 320, display: { xs: 'none', sm: 'block' } }}>
        <Typography variant="body2" noWrap sx={{ fontWeight: 600, lineHeight: 1.3 }}>
          {customer?.name ?? company.name}
        </Typography>
        <Typography variant="caption" component="p" color="textSecondary" noWrap sx={{ lineHeight: 1.3 }}>
          {Role.labelOf(role)}
          {customer && `・${company.name}`}
        </Typography>
      </Box>
      <Box sx={{ flex: 1, display: 'flex', justifyContent: 'center', minWidth: 0 }}>
        {!customer && <HeaderSearch />}
      </Box>
      {!customer && <ViewSwitch />}
      <InboxLinks />
      <ProfileMenu />
    </AppBar>
  );
}

function ViewSwitch(): ReactElement {
  const { view } = useView();
  return (
    <ToggleButtonGroup
      exclusive
      size="small"
      color="primary"
      aria-label="表示の切り替え"
      value={view}
      onChange={(_, chosen: View | null) => useView.setState({ view: chosen ?? view })}
      sx={{
        '& button': { px: 1.5, py: 0.5, whiteSpace: 'nowrap' },
        '& button[aria-pressed=false]': { color: 'text.secondary' },
      }}
    >
      <ToggleButton value="corporate">法人表示</ToggleButton>
      <ToggleButton value="individual">個人表示</ToggleButton>
    </ToggleButtonGroup>
  );
}
