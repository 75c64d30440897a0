import type { ReactElement, ReactNode } from 'react';
import {
  getArrearsHistory,
  type InstalmentPlan,
  type PaymentPromise,
  type Reminder,
  type ReminderHold,
} from '@shared/api/collection/arrears';
import { byText, sum } from '@shared/kit/collections';
import { Delivery, PlanState, ReminderChannel } from '@shared/enums/arrears';
import type { IsoDate } from '@shared/japanese/calendar';
import { formatDate, formatYen } from '@shared/japanese/format';
import { ArrearsActions } from '@renderer/entities/arrears/arrears-actions';
import { LetterButton } from '@renderer/entities/arrears/letter-button';
import { PromiseChip } from '@renderer/entities/arrears/promise-chip';
import { useApi } from '@renderer/platform/queries';
import { DataTable } from '@renderer/ui/data-table';
import { Loaded } from '@renderer/ui/loaded';
import { Section } from '@renderer/ui/page';
import { StatusChip, type Tone } from '@renderer/ui/status-chip';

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
  stage_name,
  delivery,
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
    kind: `督促 ${stage_name}（${ReminderChannel.labelOf(channel)}）`,
    what: `${recipient_name}あて ${channel === ReminderChannel.sms ? text : formatYen(amount)}`,
    by: sent_by,
    state: undelivered ? (
      <StatusChip label={Delivery.labelOf(delivery)} tone="error" />
    ) : (
      isLetter && <LetterButton id={id} />
    ),
  };
}

function promiseLine({ made_on, promised_on, amount, note, made_by, state }: PaymentPromise): Line {
  const what = `${formatDate(promised_on)}までに${formatYen(amount)}${note === null ? '' : `（${note}）`}`;
  return { on: made_on, kind: '入金約束', what, by: made_by, state: <PromiseChip state={state} /> };
}

const PLAN_TONES: Record<PlanState, Tone> = {
  kept: 'info',
  broken: 'error',
  done: 'success',
  written_off: 'neutral',
  withdrawn: 'neutral',
};

function planLine({ made_on, made_by, instalments, note, state }: InstalmentPlan): Line {
  const runs = state === PlanState.kept || state === PlanState.broken;
  const next = runs ? instalments.find(({ remaining }) => remaining > 0) : undefined;
  const what = [
    `${formatYen(sum(instalments, ({ amount }) => amount))}を${instalments.length}回で`,
    next
      ? `。第${instalments.indexOf(next) + 1}回は${formatDate(next.due_on)}までに${formatYen(next.remaining)}`
      : '',
    note === null ? '' : `（${note}）`,
  ];
  return {
    on: made_on,
    kind: '分割払い',
    what: what.join(''),
    by: made_by,
    state: <StatusChip label={PlanState.labelOf(state)} tone={PLAN_TONES[state]} />,
  };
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
      {({ data: { standing, reminders, promises, plans, holds } }) => {
        const lines = [
          ...holds.map(holdLine),
          ...plans.map(planLine),
          ...promises.map(promiseLine),
          ...reminders.map(reminderLine),
        ];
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
