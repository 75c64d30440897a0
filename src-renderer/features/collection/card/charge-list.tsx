import type { ReactElement } from 'react';
import { cardCharges } from '@shared/api/collection/saved-cards';
import { ChargeStatus } from '@shared/enums/card';
import { formatDate, formatInvoiceNumber, formatMonth, formatYen } from '@shared/japanese/format';
import { ChargeState } from '@renderer/entities/invoice/charge-state';
import { invoicePath } from '@renderer/entities/payer/names';
import { ChoiceFilter, FlagFilter } from '@renderer/ui/list/filters';
import { ListView } from '@renderer/ui/list/list-view';

export function ChargeList(): ReactElement {
  return (
    <ListView
      list={cardCharges}
      searchHint="氏名・契約番号"
      linkOf={({ invoice_id }) => invoicePath({ id: invoice_id })}
      filters={
        <>
          <ChoiceFilter name="status" label="結果" options={ChargeStatus.options} />
          <FlagFilter name="unpaid" label="未入金のみ" />
        </>
      }
      columns={[
        { label: '請求書', cell: (row) => formatInvoiceNumber(row.number) },
        { label: '決済日', sort: 'charge_on', nowrap: true, cell: (row) => formatDate(row.charge_on) },
        { label: '請求先', cell: (row) => row.payer },
        { label: '請求月', nowrap: true, cell: (row) => formatMonth(row.month) },
        { label: '金額', align: 'right', nowrap: true, cell: (row) => formatYen(row.amount) },
        {
          label: '未入金',
          align: 'right',
          nowrap: true,
          cell: (row) => row.remaining > 0 && formatYen(row.remaining),
        },
        { label: '結果', cell: (row) => <ChargeState {...row} /> },
      ]}
    />
  );
}
