import BedIcon from '@mui/icons-material/BedOutlined';
import CalendarIcon from '@mui/icons-material/CalendarMonthOutlined';
import ContractIcon from '@mui/icons-material/DescriptionOutlined';
import HomeIcon from '@mui/icons-material/HomeOutlined';
import GoodsIcon from '@mui/icons-material/Inventory2Outlined';
import { Box, ButtonBase } from '@mui/material';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { pathTo } from '@shared/screens/screens';
import { useScreen } from '../use-screen';
import { HEADER_HEIGHT } from './header';

export const RAIL_WIDTH = 68;

const STOPS = [
  { screen: 'dashboard', label: 'ホーム', Icon: HomeIcon },
  { screen: 'wardBoard', label: 'ボード', Icon: BedIcon },
  { screen: 'distribution', label: '配布', Icon: GoodsIcon },
  { screen: 'usageStatus', label: '利用状況', Icon: CalendarIcon },
  { screen: 'contracts.index', label: '契約', Icon: ContractIcon },
] as const;

/** A tablet has no room for the side menu, so the ward's everyday screens stay one tap away here. */
export function WardRail(): ReactElement {
  const { name } = useScreen();
  return (
    <Box
      component="nav"
      aria-label="よく使う画面"
      sx={{
        position: 'fixed',
        inset: `${HEADER_HEIGHT}px auto 0 0`,
        width: RAIL_WIDTH,
        p: 0.5,
        overflowY: 'auto',
        bgcolor: 'background.paper',
        borderRight: 1,
        borderColor: 'divider',
      }}
    >
      {STOPS.map(({ screen, label, Icon }) => (
        <ButtonBase
          key={screen}
          component={Link}
          to={pathTo(screen)}
          aria-current={screen === name ? 'page' : undefined}
          sx={{
            display: 'flex',
            flexDirection: 'column',
            gap: 0.25,
            height: 64,
            borderRadius: 1,
            fontSize: 12,
            fontWeight: 600,
            color: 'text.secondary',
            '&[aria-current]': { bgcolor: 'primary.light', color: 'primary.dark' },
          }}
        >
          <Icon />
          {label}
        </ButtonBase>
      ))}
    </Box>
  );
}
