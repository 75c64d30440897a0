// Knows no router, since the poster's page has it.
import { Box, Link } from '@mui/material';
import type { ReactElement } from 'react';
import { familyScreens } from '@shared/screens/family-screens';
import { legalPath } from '@shared/screens/legal-paths';

/** They open in a tab of their own, so that a half-filled form is not left. */
export function LegalLinks({ companyId }: { companyId?: number }): ReactElement {
  return (
    <Box sx={{ display: 'flex', flexWrap: 'wrap', columnGap: 2.5 }}>
      {(['commerce', 'privacy'] as const).map((page) => (
        <Link
          key={page}
          href={legalPath(page, companyId)}
          target="_blank"
          underline="always"
          color="textSecondary"
          sx={{ display: 'inline-flex', alignItems: 'center', minHeight: 44, fontSize: '1rem' }}
        >
          {familyScreens[`legal.${page}`].title}
        </Link>
      ))}
    </Box>
  );
}
