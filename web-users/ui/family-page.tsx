import BackIcon from '@mui/icons-material/ChevronLeft';
import { Box, Button, Card, Stack, Typography } from '@mui/material';
import { useEffect, useId, useRef, type ReactElement, type ReactNode } from 'react';
import { useSession } from '@renderer/platform/session';
import { Brand } from '@renderer/ui/brand';
import { LinkButton } from '@renderer/ui/links';
import type { Back } from './back';
import { useFamilyScreen } from './use-family-screen';

/** In pixels, so that enlarged text keeps the width of a narrow phone for itself. */
export const COLUMN = { mx: 'auto', width: '100%', maxWidth: 560, px: '16px' } as const;

/**
 * A phone's lines are short, so they break between phrases and leave no character alone on the last.
 * WebKit knows no phrases, and its `pretty` would shorten every line and still split words.
 */
const PHRASES = { '@supports (word-break: auto-phrase)': { wordBreak: 'auto-phrase', textWrap: 'pretty' } };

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
  children: ReactNode;
}

export function FamilyPage({ title, back, lead, operator, children }: FamilyPageProps): ReactElement {
  const screen = useFamilyScreen();
  const own = useSession(({ user }) => user?.company.name);
  const shown = title ?? screen.title;
  const heading = useRef<HTMLHeadingElement>(null);
  // A screen reader is told of the new page, unless a field has asked for the focus.
  useEffect(() => {
    if (document.activeElement === document.body) heading.current?.focus({ preventScroll: true });
  }, [shown]);

  return (
    <>
      <Box component="header" sx={{ bgcolor: 'background.paper', borderBottom: 1, borderColor: 'divider' }}>
        <Box
          sx={{
            ...COLUMN,
            py: 1.5,
            display: 'flex',
            alignItems: 'center',
            fontWeight: 700,
            color: 'primary.dark',
          }}
        >
          {operator ?? own ?? <Brand />}
          {own !== undefined && screen.area === 'personal' && !screen.noFooter && (
            <Button onClick={goToMenu} sx={{ flex: 'none', ml: 'auto', mr: '-8px', my: '-10px' }}>
              メニュー
            </Button>
          )}
        </Box>
      </Box>
      <Stack
        component="main"
        spacing={2}
        useFlexGap
        sx={{ ...COLUMN, ...PHRASES, pt: back ? 0.5 : 2.5, pb: 5, flex: 1 }}
      >
        {back && (
          <LinkButton to={back.to} startIcon={<BackIcon />} sx={{ alignSelf: 'start', ml: -1, mb: -1.5 }}>
            {back.label}
          </LinkButton>
        )}
        {lead}
        <Typography variant="h1" ref={heading} tabIndex={-1} sx={{ outline: 'none' }}>
          {shown}
        </Typography>
        {children}
      </Stack>
    </>
  );
}

/** One group of facts or questions. */
export function Panel({ title, children }: { title?: string; children: ReactNode }): ReactElement {
  const id = useId();
  return (
    <Card component="section" aria-labelledby={title && id} sx={{ p: '16px' }}>
      <Stack spacing={2} useFlexGap>
        {title && (
          <Typography variant="h2" id={id} sx={{ fontSize: '1.125rem' }}>
            {title}
          </Typography>
        )}
        {children}
      </Stack>
    </Card>
  );
}
