import { Alert, Button, Stack, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import {
  getSchedule,
  getScheduleStatus,
  saveSchedule,
  type Schedule,
  type ScheduleStatus,
} from '@shared/api/collection/reminder-schedule';
import { ReminderChannel } from '@shared/enums/arrears';
import { formatDayWithWeekday, formatNumber, formatYen } from '@shared/japanese/format';
import { useMay } from '@renderer/entities/login/login';
import { useApi } from '@renderer/platform/queries';
import { Figures } from '@renderer/ui/figures';
import { Loaded } from '@renderer/ui/loaded';
import { Section } from '@renderer/ui/page';
import { LettersPanel } from './letters-panel';
import { QueueList } from './queue-list';
import { ScheduleDialog } from './schedule-dialog';

export function ScheduleTab(): ReactElement {
  const schedule = useApi(getSchedule, {});
  const status = useApi(getScheduleStatus, {}, { live: 'notices' });
  return (
    <Loaded query={schedule}>
      {({ data }) => (
        <Loaded query={status}>{(now) => <Overview schedule={data} status={now.data} />}</Loaded>
      )}
    </Loaded>
  );
}

function inWords({ stages, repeats, repeat_days, min_amount }: Schedule): string {
  const steps = stages.map(
    ({ name, after_days, channel }, index) =>
      `${index === 0 ? '支払期限の' : 'その'}${after_days}日後に${name}（${ReminderChannel.labelOf(channel)}）`,
  );
  return `${[...steps, ...(repeats ? [`以後${repeat_days}日ごと`] : [])].join(' → ')}。${formatYen(min_amount)}以上が対象です。`;
}

function Overview({ schedule, status }: { schedule: Schedule; status: ScheduleStatus }): ReactElement {
  const [editing, setEditing] = useState(false);
  const maySave = useMay(saveSchedule);
  const { enabled } = schedule;
  const { counts, next_on, restored } = status;
  const count = (number: number): string => `${formatNumber(number)}件`;
  return (
    <Stack spacing={2} useFlexGap>
      {restored && (
        <Alert severity="warning" role="note">
          バックアップから復元したため、自動督促を止めています。バックアップの後の入金と督促は、記録に残っていません。入金を取り込み直してから、管理者が「設定」で再開してください。
        </Alert>
      )}
      <Section
        title={enabled ? '自動督促' : '自動督促は使っていません'}
        actions={
          maySave && (
            <Button variant={enabled ? 'outlined' : 'contained'} onClick={() => setEditing(true)}>
              設定
            </Button>
          )
        }
      >
        <Stack spacing={2} useFlexGap>
          {enabled && (
            <Figures
              items={{
                送る予定: {
                  value: count(counts.planned),
                  note: next_on && `${formatDayWithWeekday(next_on)}の9時から`,
                },
                印刷待ち: { value: count(counts.to_print) },
                見合わせ中: {
                  value: count(counts.kept),
                  note: counts.kept > 0 && '理由は下の一覧にあります',
                },
              }}
            />
          )}
          <Typography variant="body2" color="textSecondary">
            {enabled
              ? '銀行の営業日の朝に、次の営業日の予定を作ります。送る直前に、入金や保留がないかをもう一度確かめます。'
              : `${maySave ? '' : '管理者が'}設定すると、期限を過ぎた未入金を決まった間隔で督促します。送る相手は、前の営業日にここで確かめられます。`}
            <br />
            {inWords(schedule)}
          </Typography>
        </Stack>
      </Section>
      <LettersPanel status={status} />
      {enabled && <QueueList />}
      {editing && (
        <ScheduleDialog schedule={schedule} restored={restored} onClose={() => setEditing(false)} />
      )}
    </Stack>
  );
}
