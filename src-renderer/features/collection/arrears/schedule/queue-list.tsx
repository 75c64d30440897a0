import { Button, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import {
  PULLED_DAYS,
  pullReminder,
  reminderQueue,
  type QueuedReminder,
} from '@shared/api/collection/reminder-schedule';
import { LeftOut, QueueState, ReminderChannel } from '@shared/enums/arrears';
import { formatDate, formatDayWithWeekday } from '@shared/japanese/format';
import { ledgerPath, payerName } from '@renderer/entities/payer/names';
import { call } from '@renderer/platform/api';
import { refreshAll } from '@renderer/platform/queries';
import { confirm } from '@renderer/ui/confirm';
import { ChoiceFilter } from '@renderer/ui/list/filters';
import { ListView } from '@renderer/ui/list/list-view';
import { StatusChip, type Tone } from '@renderer/ui/status-chip';
import { toast, toastError } from '@renderer/ui/toast';
import { Yen } from '@renderer/ui/yen';

const TONES: Record<QueueState, Tone> = { planned: 'info', to_print: 'warning', kept: 'neutral' };

async function pull({ payer }: QueuedReminder): Promise<void> {
  const body = `${payerName(payer)}への督促を、${PULLED_DAYS}日間保留します。その後も未入金なら、また予定に入ります。長く止めるときは、「督促を保留」を使ってください。`;
  if (!(await confirm({ title: '予定から外しますか？', body, action: '外す' }))) return;
  const { data } = await call(pullReminder, { id: payer.id });
  toast(`${formatDate(data.until_on)}まで督促を保留しました。`);
}

export function QueueList(): ReactElement {
  return (
    <ListView
      list={reminderQueue}
      live="notices"
      searchHint="契約番号・氏名・法人名"
      linkOf={({ payer }) => ledgerPath(payer)}
      empty="送る予定の督促はありません。"
      filters={
        <>
          <ChoiceFilter name="state" label="状況" options={QueueState.options} />
          <ChoiceFilter name="channel" label="方法" options={ReminderChannel.options} />
        </>
      }
      columns={[
        { label: '利用者・請求先', cell: ({ payer }) => payerName(payer) },
        {
          label: '状況',
          cell: ({ state }) => <StatusChip label={QueueState.labelOf(state)} tone={TONES[state]} />,
        },
        {
          label: '送る日・見合わせの理由',
          sort: 'send_on',
          cell: ({ send_on, reason, detail }) =>
            reason === null ? (
              formatDayWithWeekday(send_on)
            ) : (
              <>
                {LeftOut.labelOf(reason)}
                <Typography variant="caption" color="textSecondary" component="div">
                  {detail}
                </Typography>
              </>
            ),
        },
        { label: '段階', nowrap: true, cell: (row) => row.stage_name },
        { label: '方法', nowrap: true, cell: (row) => ReminderChannel.labelOf(row.channel) },
        { label: '金額', sort: 'amount', align: 'right', cell: (row) => <Yen amount={row.amount} /> },
        {
          label: '操作',
          nowrap: true,
          cell: (row) =>
            row.reason === null && (
              <Button
                size="small"
                aria-label={`${payerName(row.payer)}を予定から外す`}
                onClick={() => void pull(row).catch(toastError).finally(refreshAll)}
              >
                予定から外す
              </Button>
            ),
        },
      ]}
    />
  );
}
