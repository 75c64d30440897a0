import { Box, Card, CardActionArea, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { getAgeing } from '@shared/api/collection/arrears';
import { Age } from '@shared/enums/arrears';
import { formatNumber, formatYen } from '@shared/japanese/format';
import { useApi } from '@renderer/platform/queries';
import { Loaded } from '@renderer/ui/loaded';
import { useFilter } from '@renderer/ui/url-params';

/** The totals under the other filters. Each narrows the list to its payers. */
export function AgeingTotals({ search }: { search: Record<string, string> }): ReactElement {
  const [chosen, choose] = useFilter('age');
  const { age: _, ...others } = search;
  return (
    <Loaded query={useApi(getAgeing, others, { keepPrevious: true })}>
      {({ data }) => (
        <Box
          sx={{
            display: 'grid',
            gridTemplateColumns: 'repeat(auto-fit, minmax(150px, 1fr))',
            gap: 1.5,
            mb: 2,
          }}
        >
          {data.map(({ age, payers, amount }) => (
            <Card key={age} sx={age === chosen ? { borderColor: 'primary.main', boxShadow: 2 } : undefined}>
              <CardActionArea
                aria-pressed={age === chosen}
                onClick={() => choose(age === chosen ? null : age)}
                sx={{ px: 2, py: 1.5, '&.Mui-focusVisible': { outlineOffset: -2 } }}
              >
                <Typography variant="body2" color="textSecondary">
                  {Age.labelOf(age)}
                </Typography>
                <Typography sx={{ fontSize: 20, fontWeight: 700 }}>{formatYen(amount)}</Typography>
                <Typography variant="caption" color="textSecondary">
                  {formatNumber(payers)}件
                </Typography>
              </CardActionArea>
            </Card>
          ))}
        </Box>
      )}
    </Loaded>
  );
}
