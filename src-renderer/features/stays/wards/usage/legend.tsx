import { Box } from '@mui/material';
import type { ReactElement } from 'react';
import { EXCLUSION_MARKS, legendOf, type PlanMarks } from '@shared/rules/usage-days';
import { DAY_COLORS } from './grid-styles';

const MARK = { display: 'inline-block', width: 22, mr: 0.5, borderRadius: 0.5, textAlign: 'center' } as const;

/** Each mark in the colour that it has in the grid. */
export function Legend({ plans }: { plans: PlanMarks }): ReactElement {
  const waivers = Object.values(EXCLUSION_MARKS);
  return (
    <Box sx={{ display: 'flex', flexWrap: 'wrap', columnGap: 1.5, rowGap: 0.5, mt: -1, fontSize: 13 }}>
      {legendOf(plans).map(([mark, meaning]) => (
        <span key={mark}>
          <Box component="strong" sx={{ ...MARK, ...DAY_COLORS[waivers.includes(mark) ? 'waived' : 'used'] }}>
            {mark}
          </Box>
          {meaning}
        </span>
      ))}
    </Box>
  );
}
