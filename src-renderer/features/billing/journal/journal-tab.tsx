import { Stack, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { DownloadButton } from '@renderer/ui/download-button';
import { DateFilter } from '@renderer/ui/list/filters';
import { Section } from '@renderer/ui/page';
import { useUrlParams } from '@renderer/ui/url-params';
import { exportJournal } from '@shared/api/billing/journal';
import { addMonths, dateInJapan, monthOf, periodOf } from '@shared/japanese/calendar';
import { formatDate } from '@shared/japanese/format';

export function JournalTab(): ReactElement {
  const [params] = useUrlParams();
  const [lastMonth] = useState(() => periodOf(addMonths(monthOf(dateInJapan(new Date())), -1)));
  const from = params.get('from') ?? lastMonth.start_on;
  const to = params.get('to') ?? lastMonth.end_on;
  return (
    <Section title="会計ソフト用の仕訳">
      <Stack spacing={2} useFlexGap sx={{ alignItems: 'start' }}>
        <Typography variant="body2">
          売上、入金、返金、貸倒、手数料を、貸借の一致する仕訳で出力します。売上と法人への手数料は締めた月の末日付けのため、月を締めてから出力してください。日付が空欄なら先月分です。
        </Typography>
        <Stack direction="row" spacing={1.5}>
          <DateFilter name="from" label="開始日" />
          <DateFilter name="to" label="終了日" />
        </Stack>
        <DownloadButton variant="outlined" endpoint={exportJournal} input={{ from, to }}>
          {formatDate(from)}〜{formatDate(to)} の仕訳を保存
        </DownloadButton>
      </Stack>
    </Section>
  );
}
