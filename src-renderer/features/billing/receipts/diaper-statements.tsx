import { Box } from '@mui/material';
import type { ReactElement } from 'react';
import { getDiaperStatement, listDiaperYears } from '@shared/api/billing/receipts';
import { formatYen } from '@shared/japanese/format';
import { useApi } from '@renderer/platform/queries';
import { DownloadButton } from '@renderer/ui/download-button';
import { Loaded } from '@renderer/ui/loaded';

/** A button for each year in which a contract's diapers were paid for. */
export function DiaperStatements({ contractId: id }: { contractId: number }): ReactElement {
  return (
    <Loaded query={useApi(listDiaperYears, { id })}>
      {({ data }) =>
        data.length > 0 && (
          <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: 1, mb: 1.5 }}>
            {data.map(({ year, tenure, name, amount }) => (
              <DownloadButton
                key={`${tenure} ${year}`}
                size="small"
                endpoint={getDiaperStatement}
                input={{ id, year, tenure }}
              >
                おむつ代支払証明書 {year}年分（{name} 宛 {formatYen(amount)}）
              </DownloadButton>
            ))}
          </Box>
        )
      }
    </Loaded>
  );
}
