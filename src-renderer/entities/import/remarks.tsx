import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { describeRepairs, type Findings as Found } from '@shared/api/imports/imports';
import { Findings } from './findings';

/** What does not stop the work, and so comes last. */
export function Remarks({ found }: { found: Found }): ReactElement {
  const repairs = describeRepairs(found);
  return (
    <>
      <Findings title="注意" findings={found.notices} />
      {repairs && (
        <Typography variant="body2" color="textSecondary">
          {repairs}
        </Typography>
      )}
    </>
  );
}
