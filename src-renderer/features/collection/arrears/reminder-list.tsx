import type { ReactElement } from 'react';
import { reminders, type ReminderRow } from '@shared/api/collection/arrears';
import { Delivery, ReminderChannel } from '@shared/enums/arrears';
import { formatDate } from '@shared/japanese/format';
import { LetterButton } from '@renderer/entities/arrears/letter-button';
import { ledgerPath, payerName } from '@renderer/entities/payer/names';
import { ChoiceFilter, DateFilter } from '@renderer/ui/list/filters';
import { ListView } from '@renderer/ui/list/list-view';
import { StatusChip } from '@renderer/ui/status-chip';
import { Yen } from '@renderer/ui/yen';

export function ReminderList(): ReactElement {
  return (
    <ListView
      list={reminders}
      searchHint="契約番号・氏名・法人名"
      linkOf={({ payer }) => ledgerPath(payer)}
      filters={
        <>
          <DateFilter name="sent_on" label="督促日" />
          <ChoiceFilter name="channel" label="方法" options={ReminderChannel.options} />
        </>
      }
      columns={[
        { label: '利用者・請求先', cell: ({ payer }) => payerName(payer) },
        { label: '督促日', sort: 'sent_on', nowrap: true, cell: (row) => formatDate(row.sent_on) },
        { label: '宛名', cell: (row) => row.recipient_name },
        { label: '段階', cell: (row) => row.stage_name },
        { label: '方法', cell: (row) => <Channel {...row} /> },
        { label: '金額', sort: 'amount', align: 'right', cell: (row) => <Yen amount={row.amount} /> },
        { label: '担当者', cell: (row) => row.sent_by },
        {
          label: '再印刷',
          nowrap: true,
          cell: ({ id, channel, run_size, undelivered }) =>
            channel === ReminderChannel.letter &&
            !undelivered && (
              <>
                <LetterButton id={id} />
                {run_size > 1 && <LetterButton id={id} runSize={run_size} />}
              </>
            ),
        },
      ]}
    />
  );
}

function Channel({ channel, delivery, undelivered }: ReminderRow): ReactElement {
  return undelivered ? (
    <StatusChip label={`${ReminderChannel.labelOf(channel)} ${Delivery.labelOf(delivery)}`} tone="error" />
  ) : (
    <>{ReminderChannel.labelOf(channel)}</>
  );
}
