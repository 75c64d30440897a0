import type { ReactElement } from 'react';
import { bankLines } from '@shared/api/collection/bank-transfers';
import { BankLineState } from '@shared/enums/bank-transfers';
import { formatDate, formatYen } from '@shared/japanese/format';
import { Queue } from '@renderer/entities/queue/queue';
import { ChoiceFilter, DateFilter } from '@renderer/ui/list/filters';
import { LineChip, LinePanel, senderOf } from './line-panel';

export function LineQueue({ waiting }: { waiting?: true }): ReactElement {
  return (
    <Queue
      list={bankLines}
      fixed={waiting && { state: BankLineState.waiting, sort: 'booked_on' }}
      searchHint="振込名義・金額"
      empty={waiting ? '消込待ちの振込はありません。' : '取り込んだ振込はまだありません。'}
      filters={
        <>
          <DateFilter name="from" label="入金日（から）" />
          <DateFilter name="to" label="入金日（まで）" />
          {!waiting && <ChoiceFilter name="state" label="状態" options={BankLineState.options} />}
        </>
      }
      line={(row) => ({
        name: senderOf(row),
        chip: <LineChip line={row} />,
        notes: [`${formatDate(row.booked_on)}・${formatYen(row.amount)}`],
      })}
    >
      {(id, next) => <LinePanel id={id} next={next} />}
    </Queue>
  );
}
