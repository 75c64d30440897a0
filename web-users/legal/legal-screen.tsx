import { Box, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useMatches, useParams } from 'react-router-dom';
import { useApi } from '@renderer/platform/queries';
import { Loaded } from '@renderer/ui/loaded';
import { getLegalPages } from '@shared/api/families/legal';
import { FamilyPage, Panel } from '../ui/family-page';

export default function LegalScreen(): ReactElement {
  const page = useMatches().at(-1)?.id === 'legal.privacy' ? 'privacy' : 'commerce';
  const query = useApi(getLegalPages, { company: useParams().company });
  const company = query.data?.data;
  return (
    <FamilyPage operator={company?.operator} companyId={company?.company_id}>
      <Loaded query={query}>
        {({ data }) => (
          <Panel>
            {data[page].map(({ heading, lines }, index) => (
              <Box key={index} sx={{ display: 'grid', gap: 0.75, overflowWrap: 'anywhere' }}>
                {heading && (
                  <Typography variant="h2" sx={{ fontSize: '1.0625rem', color: 'primary.dark' }}>
                    {heading}
                  </Typography>
                )}
                {lines.map((line, at) => (
                  <Typography key={at}>{line}</Typography>
                ))}
              </Box>
            ))}
          </Panel>
        )}
      </Loaded>
    </FamilyPage>
  );
}
