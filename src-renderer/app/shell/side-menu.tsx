import { Box } from '@mui/material';
import type { ReactElement } from 'react';
import { useLocation } from 'react-router-dom';
import { allows } from '@shared/enums/roles';
import { fillPath } from '@shared/screens/paths';
import { MENU_GROUPS, SCREEN_NAMES, screens } from '@shared/screens/screens';
import { useUser } from '../../entities/login/login';
import { useView } from '../../platform/remembered';
import { MenuGroup, MenuLink } from './menu-link';

export function SideMenu(): ReactElement {
  const { role, customer } = useUser();
  const { view } = useView();
  const { pathname } = useLocation();

  // Partners have no views to switch between, so they get the items of both.
  const offered = SCREEN_NAMES.flatMap((name) => {
    const { menu = [], who, title = '', path } = screens[name];
    return [menu]
      .flat()
      .filter((item) => allows(item.who ?? who, role) && (customer !== null || (item.view ?? view) === view))
      .map(({ group, label = title, query = {} }) => ({
        group,
        label,
        to: fillPath(path, query),
        current: fillPath(path, {}) === pathname,
      }));
  });

  return (
    <Box component="nav" aria-label="メインメニュー" sx={{ pb: 2 }}>
      {MENU_GROUPS.map((group, index) => {
        const items = offered.filter((item) => item.group === group);
        if (items.length === 0) return null;
        return (
          <MenuGroup key={group} title={index === 0 ? undefined : group}>
            {items.map(({ label, to, current }) => (
              <MenuLink key={to} label={label} to={to} current={current} />
            ))}
          </MenuGroup>
        );
      })}
    </Box>
  );
}
