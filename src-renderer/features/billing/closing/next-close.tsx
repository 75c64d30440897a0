import { Alert, Box, Stack } from '@mui/material';
import type { ReactElement } from 'react';
import { previewClose } from '@shared/api/billing/closing';
import { addMonths, monthsBetween, type Month } from '@shared/japanese/calendar';
import { formatMonth } from '@shared/japanese/format';
import { useApi } from '@renderer/platform/queries';
import { Loaded } from '@renderer/ui/loaded';
import { Select } from '@renderer/ui/select';
import { useFilter } from '@renderer/ui/url-params';
import { CheckList } from './check-list';
import { CloseSummary } from './close-summary';
import { CustomerTotals } from './customer-totals';
import { PreviewContracts } from './preview-contracts';
import type { Months } from './types';

const FIRST_CLOSE_CHOICES = 120;

export function NextClose({ months: { closed, next } }: { months: Months }): ReactElement {
  const [chosen, choose] = useFilter('month');
  const choices =
    closed.length === 0
      ? monthsBetween(addMonths(next.month, 1 - FIRST_CLOSE_CHOICES), next.month).reverse()
      : [];
  const month = choices.includes(chosen) ? chosen : next.month;
  const preview = useApi(previewClose, { month }, { progress: true });

  return (
    <Stack spacing={2} useFlexGap>
      {choices.length > 0 && <FirstMonth month={month} choices={choices} onChoose={choose} />}
      <Loaded query={preview}>
        {({ data }) => (
          <>
            <CloseSummary
              preview={data}
              isFirst={closed.length === 0}
              deadline={month === next.month ? next.entry_deadline : null}
            />
            <Box
              sx={{
                display: 'grid',
                gap: 2,
                alignItems: 'start',
                gridTemplateColumns: { xs: 'minmax(0, 1fr)', lg: 'minmax(0, 3fr) minmax(0, 2fr)' },
              }}
            >
              <CheckList month={data.month} checks={data.checks} />
              <CustomerTotals preview={data} />
            </Box>
            <PreviewContracts preview={data} />
          </>
        )}
      </Loaded>
    </Stack>
  );
}

interface FirstMonthProps {
  month: Month;
  choices: readonly Month[];
  onChoose: (month: Month) => void;
}

function FirstMonth({ month, choices, onChoose }: FirstMonthProps): ReactElement {
  return (
    <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 2 }}>
      <Select
        label="最初に締める月"
        value={month}
        options={choices.map((value) => ({ value, label: formatMonth(value) }))}
        onChange={({ target }) => onChoose(target.value)}
        sx={{ width: 180 }}
      />
      <Alert severity="info" role="note" sx={{ flex: 1, minWidth: 280 }}>
        初めての締めです。請求を始める月を選んでください。それより前の月は、後から締められません。
      </Alert>
    </Box>
  );
}
