import BackIcon from '@mui/icons-material/ChevronLeft';
import { Button } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { LinkButton } from '@renderer/ui/links';
import type { Back } from './back';
import { PageFrame } from './page-frame';
import { useFamilyScreen } from './use-family-screen';

export { COLUMN, Panel } from './page-frame';

export const MENU_ID = 'family-menu';

function goToMenu(): void {
  const menu = document.getElementById(MENU_ID);
  menu?.scrollIntoView();
  menu?.querySelector('a')?.focus();
}

interface FamilyPageProps {
  /** The page's one h1. Without one, it is the screen's title. */
  title?: string;
  back?: Back;
  /** Above the title, such as the steps of a flow. */
  lead?: ReactNode;
  /** Named in the header before anyone has signed in. */
  operator?: string;
  /** Whose legal pages the foot leads to, where neither a flow nor a login says. */
  companyId?: number;
  children: ReactNode;
}

export function FamilyPage({ title, back, ...page }: FamilyPageProps): ReactElement {
  const screen = useFamilyScreen();
  const hasMenu = screen.area === 'personal' && !screen.noFooter;
  const menu = hasMenu && (
    <Button onClick={goToMenu} sx={{ flex: 'none', ml: 'auto', mr: '-8px', my: '-10px' }}>
      メニュー
    </Button>
  );
  const backLink = back && (
    <LinkButton to={back.to} startIcon={<BackIcon />} sx={{ alignSelf: 'start', ml: -1, mb: -1.5 }}>
      {back.label}
    </LinkButton>
  );
  return <PageFrame {...page} title={title ?? screen.title} back={backLink} menu={menu} noFoot={hasMenu} />;
}
