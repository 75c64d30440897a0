import { Button } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { balances, recordRefund } from '@shared/api/billing/ledger';
import { type Account } from '@shared/api/billing/payers';
import { BalanceState, PaymentType } from '@shared/enums/billing';
import { CustomerFilter } from '@renderer/entities/customer/customer-picker';
import { useMay } from '@renderer/entities/login/login';
import { RefundDialog } from '@renderer/entities/payer/money-dialogs';
import { ledgerPath } from '@renderer/entities/payer/names';
import { payerColumns } from '@renderer/entities/payer/payer-columns';
import { ListView } from '@renderer/ui/list/list-view';
import { useUrlParams } from '@renderer/ui/url-params';
import { Yen } from '@renderer/ui/yen';

export function CreditList(): ReactElement {
  const [refunding, setRefunding] = useState<Account | null>(null);
  const mayRefund = useMay(recordRefund);
  const [params] = useUrlParams();
  return (
    <>
      <ListView
        list={balances}
        // Credit is a negative balance, so ascending puts the largest first.
        fixed={{ state: BalanceState.credit, sort: params.get('sort') ?? 'balance' }}
        searchHint="契約番号・氏名・法人名"
        linkOf={ledgerPath}
        empty="預り金のある請求先はありません。"
        filters={<CustomerFilter />}
        columns={[
          ...payerColumns((row: Account) => row, 'contract_no'),
          { label: '支払方法', nowrap: true, cell: (row) => PaymentType.labelOf(row.payment_type) },
          { label: '預り金', align: 'right', cell: (row) => <Yen amount={-row.balance} /> },
          {
            label: '返金',
            cell: (row) =>
              mayRefund ? (
                <Button size="small" onClick={() => setRefunding(row)}>
                  返金を登録
                </Button>
              ) : (
                '管理者のみ'
              ),
          },
        ]}
      />
      {refunding && <RefundDialog account={refunding} onClose={() => setRefunding(null)} />}
    </>
  );
}
