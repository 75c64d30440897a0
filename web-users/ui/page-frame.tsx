// Knows no router, so that the poster's page can be shown before the app has loaded.
import { Box, Card, Stack, Typography } from '@mui/material';
import { useContext, useEffect, useId, useRef, type ReactElement, type ReactNode } from 'react';
import { useSession } from '@renderer/platform/session';
import { Brand } from '@renderer/ui/brand';
import { LegalLinks } from '@renderer/ui/legal-links';
import { OperatorId } from './operator-id';

/** In pixels, so that enlarged text keeps the width of a narrow phone for itself. */
export const COLUMN = { mx: 'auto', width: '100%', maxWidth: 560, px: '16px' } as const;

/**
 * A phone's lines are short, so they break between phrases and leave no character alone on the last.
 * WebKit knows no phrases, and its `pretty` would shorten every line and still split words.
 */
const PHRASES = { '@supports (word-break: auto-phrase)': { wordBreak: 'auto-phrase', textWrap: 'pretty' } };

interface PageFrameProps {
  title: string;
  back?: ReactNode;
  lead?: ReactNode;
  operator?: string;
  /** Whose legal pages the foot leads to, where neither a flow nor a login says. */
  companyId?: number;
  /** The personal page has a foot of its own. */
  noFoot?: boolean;
  /** At the right of the header, once signed in. */
  menu?: ReactNode;
  children: ReactNode;
}

export function PageFrame({
  title,
  back,
  lead,
  operator,
  companyId,
  noFoot,
  menu,
  children,
}: PageFrameProps): ReactElement {
  const own = useSession(({ user }) => user?.company.name);
  const ofLogin = useSession(({ user }) => user?.company_id);
  const ofFlow = useContext(OperatorId);
  const heading = useRef<HTMLHeadingElement>(null);
  // A screen reader is told of the new page, unless a field has asked for the focus.
  useEffect(() => {
    if (document.activeElement === document.body) heading.current?.focus({ preventScroll: true });
  }, [title]);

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
          {own !== undefined && menu}
        </Box>
      </Box>
      <Stack
        component="main"
        spacing={2}
        useFlexGap
        sx={{ ...COLUMN, ...PHRASES, pt: back ? 0.5 : 2.5, pb: 5, flex: 1 }}
      >
        {back}
        {lead}
        <Typography variant="h1" ref={heading} tabIndex={-1} sx={{ outline: 'none' }}>
          {title}
        </Typography>
        {children}
      </Stack>
      {!noFoot && (
        <Box component="footer" sx={{ ...COLUMN, pb: 2 }}>
          <LegalLinks companyId={companyId ?? ofFlow ?? ofLogin} />
        </Box>
      )}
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
