import type { ReactElement, ReactNode } from 'react';
import {
  getArrearsHistory,
  type PaymentPromise,
  type Reminder,
  type ReminderHold,
} from '@shared/api/collection/arrears';
import { byText } from '@shared/kit/collections';
import { ReminderChannel, ReminderStage } from '@shared/enums/arrears';
import type { IsoDate } from '@shared/japanese/calendar';
import { formatDate, formatYen } from '@shared/japanese/format';
import { ArrearsActions } from '@renderer/entities/arrears/arrears-actions';
import { LetterButton } from '@renderer/entities/arrears/letter-button';
import { PromiseChip } from '@renderer/entities/arrears/promise-chip';
import { useApi } from '@renderer/platform/queries';
import { DataTable } from '@renderer/ui/data-table';
import { Loaded } from '@renderer/ui/loaded';
import { Section } from '@renderer/ui/page';
import { StatusChip } from '@renderer/ui/status-chip';

interface Line {
  on: IsoDate;
  kind: string;
  what: string;
  by: string;
  state: ReactNode;
}

function reminderLine({
  id,
  sent_on,
  stage,
  channel,
  amount,
  recipient_name,
  text,
  sent_by,
  undelivered,
}: Reminder): Line {
  const isLetter = channel === ReminderChannel.letter;
  return {
    on: sent_on,
    kind: `督促 ${ReminderStage.labelOf(stage)}（${ReminderChannel.labelOf(channel)}）`,
    what: `${recipient_name}あて ${isLetter ? formatYen(amount) : text}`,
    by: sent_by,
    state: isLetter ? <LetterButton id={id} /> : undelivered && <StatusChip label="送信失敗" tone="error" />,
  };
}

function promiseLine({ made_on, promised_on, amount, note, made_by, state }: PaymentPromise): Line {
  const what = `${formatDate(promised_on)}までに${formatYen(amount)}${note === null ? '' : `（${note}）`}`;
  return { on: made_on, kind: '入金約束', what, by: made_by, state: <PromiseChip state={state} /> };
}

function holdLine({ held_on, reason, until_on, released_on, held_by, active }: ReminderHold): Line {
  const ended = released_on === null ? '終了' : `${formatDate(released_on)} 解除`;
  return {
    on: held_on,
    kind: '督促の保留',
    what: reason + (until_on === null ? '' : `（${formatDate(until_on)}まで）`),
    by: held_by,
    state: active ? <StatusChip label="保留中" tone="warning" /> : <StatusChip label={ended} />,
  };
}

/** Shown only for a payer that owes something or has a history. */
export function ArrearsHistory({ payerId }: { payerId: number }): ReactElement {
  return (
    <Loaded query={useApi(getArrearsHistory, { id: payerId })}>
      {({ data: { standing, reminders, promises, holds } }) => {
        const lines = [...holds.map(holdLine), ...promises.map(promiseLine), ...reminders.map(reminderLine)];
        if (lines.length === 0 && standing.balance <= 0) return null;
        return (
          <Section flush title="督促の記録" actions={<ArrearsActions payer={standing} />}>
            <DataTable
              label="督促の記録"
              rows={lines
                .reverse()
                .sort(byText(({ on }) => on))
                .reverse()}
              empty="督促・入金約束・保留の記録はありません。"
              columns={[
                { label: '日付', nowrap: true, cell: ({ on }) => formatDate(on) },
                { label: '区分', nowrap: true, cell: ({ kind }) => kind },
                { label: '内容', cell: ({ what }) => what },
                { label: '担当者', nowrap: true, cell: ({ by }) => by },
                { label: '状況', nowrap: true, cell: ({ state }) => state },
              ]}
            />
          </Section>
        );
      }}
    </Loaded>
  );
}
