import type { ReactElement } from 'react';
import { payments, type PaymentRow } from '@shared/api/billing/ledger';
import { BilledTo, PaymentMethod } from '@shared/enums/billing';
import { formatDate } from '@shared/japanese/format';
import { CustomerFilter } from '@renderer/entities/customer/customer-picker';
import { ChoiceFilter, DateFilter } from '@renderer/ui/list/filters';
import { ListView } from '@renderer/ui/list/list-view';
import { StatusChip } from '@renderer/ui/status-chip';
import { Yen } from '@renderer/ui/yen';
import { ledgerPath } from '@renderer/entities/payer/names';
import { payerColumns } from '@renderer/entities/payer/payer-columns';

export function PaymentList(): ReactElement {
  return (
    <ListView
      list={payments}
      searchHint="入金番号・契約番号・氏名"
      linkOf={({ payer }) => ledgerPath(payer)}
      empty="入金はまだありません。請求書か残高の画面から登録します。"
      filters={
        <>
          <DateFilter name="from" label="入金日（から）" />
          <DateFilter name="to" label="入金日（まで）" />
          <ChoiceFilter name="method" label="入金方法" options={PaymentMethod.options} />
          <ChoiceFilter name="billed_to" label="請求先" options={BilledTo.options} />
          <CustomerFilter />
        </>
      }
      columns={[
        ...payerColumns(({ payer }: PaymentRow) => payer),
        { label: '入金日', sort: 'paid_on', nowrap: true, cell: (row) => formatDate(row.paid_on) },
        { label: '入金方法', nowrap: true, cell: (row) => PaymentMethod.labelOf(row.method) },
        { label: '入金額', sort: 'amount', align: 'right', cell: (row) => <Yen amount={row.amount} /> },
        { label: '入金番号', nowrap: true, cell: (row) => row.payment_no },
        {
          label: '備考',
          cell: (row) => (
            <>
              {row.reversed && <StatusChip label="取消済み" />} {row.note}
            </>
          ),
        },
      ]}
    />
  );
}
