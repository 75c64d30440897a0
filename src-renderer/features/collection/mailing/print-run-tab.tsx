import { Alert, Stack } from '@mui/material';
import type { ReactElement } from 'react';
import type { getMonths } from '@shared/api/billing/closing';
import { getPrintRun } from '@shared/api/collection/mailing';
import type { Output } from '@shared/api/kit/endpoint';
import { MailState } from '@shared/enums/mailing';
import { formatInvoiceNumber, formatMonth } from '@shared/japanese/format';
import { pathTo } from '@shared/screens/screens';
import { useApi } from '@renderer/platform/queries';
import { TextLink } from '@renderer/ui/links';
import { Loaded } from '@renderer/ui/loaded';
import { Select } from '@renderer/ui/select';
import { useFilter } from '@renderer/ui/url-params';
import type { PrintRun } from './print-run';
import { FileTable } from './file-table';
import { LeftOutList } from './left-out-list';
import { RunSummary } from './run-summary';
import { Unconfirmed } from './unconfirmed';
import { useOutput } from './use-output';

export function PrintRunTab({ closed }: Pick<Output<typeof getMonths>['data'], 'closed'>): ReactElement {
  const [chosen, choose] = useFilter('month');
  const months = closed.map((each) => each.month);
  const month = months.includes(chosen) ? chosen : months[0];
  const run = useApi(getPrintRun, month === undefined ? null : { month });
  // Here, so that a run and its result outlast a read that fails.
  const [output, progress] = useOutput();
  if (month === undefined)
    return (
      <Alert severity="info" role="note">
        月を締めると、ここで請求書をまとめて印刷できます。
      </Alert>
    );

  return (
    <Stack spacing={2} useFlexGap>
      <Select
        label="請求月"
        value={month}
        options={months.map((value) => ({ value, label: formatMonth(value) }))}
        onChange={({ target }) => choose(target.value)}
        sx={{ width: 180 }}
      />
      <Loaded query={run}>
        {({ data }) => (
          <>
            <RunSummary run={data} />
            {data.to_pull.length > 0 && <ToPull run={data} />}
            <Unconfirmed run={data} />
            {data.files.length > 0 && <FileTable run={data} output={output} />}
            <LeftOutList month={month} />
          </>
        )}
      </Loaded>
      {progress}
    </Stack>
  );
}

function ToPull({ run }: { run: PrintRun }): ReactElement {
  return (
    <Alert severity="warning" role="note">
      出力の後で郵送できなくなった請求書があります。発送の前に抜き取ってください。
      {run.to_pull.map(({ id, number, file_number, reason }) => (
        <div key={id}>
          ・No.{file_number} の請求書{' '}
          <TextLink underline="always" to={pathTo('serviceUsers.billdetailIndex', { id })}>
            {formatInvoiceNumber(number)}
          </TextLink>
          （{MailState.labelOf(reason)}）
        </div>
      ))}
    </Alert>
  );
}
