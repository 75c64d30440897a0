import { Box } from '@mui/material';
import { Fragment, type ReactElement, type ReactNode } from 'react';
import type { LogEntry, LoggedField } from '@shared/api/office/action-log';

const NONE = '（なし）';
/** Longer values go one under the other, where they can be compared. */
const FITS_ONE_LINE = 36;

function valueOf({ before, after, changed }: LoggedField): ReactNode {
  if (!changed) return after;
  const long = `${before ?? ''}${after ?? ''}`.length > FITS_ONE_LINE;
  return (
    <>
      <Box component="span" sx={{ color: 'text.secondary' }}>
        {before ?? NONE}
      </Box>
      {long && before !== null ? '\n→ ' : ' → '}
      <Box component="span" sx={{ fontWeight: 600 }}>
        {after ?? NONE}
      </Box>
    </>
  );
}

export function LoggedFields({ entry: { fields, reason } }: { entry: LogEntry }): ReactElement | null {
  const lines =
    reason === null ? fields : [...fields, { label: '理由', before: null, after: reason, changed: false }];
  if (lines.length === 0) return null;
  return (
    <Box
      component="dl"
      sx={{ m: 0, display: 'grid', gridTemplateColumns: 'minmax(6em, max-content) 1fr', columnGap: 1.5 }}
    >
      {lines.map((line, index) => (
        <Fragment key={index}>
          <Box component="dt" sx={{ color: 'text.secondary' }}>
            {line.label}
          </Box>
          <Box component="dd" sx={{ m: 0, whiteSpace: 'pre-line', overflowWrap: 'anywhere' }}>
            {valueOf(line)}
          </Box>
        </Fragment>
      ))}
    </Box>
  );
}
