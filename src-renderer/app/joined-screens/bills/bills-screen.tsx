import type { ReactElement } from 'react';
import { Navigate, useParams, useSearchParams } from 'react-router-dom';
import { useRememberContract } from '@renderer/entities/contract/remembered-contract';
import { useUser } from '@renderer/entities/login/login';
import { Page } from '@renderer/ui/page';
import { UrlTabs } from '@renderer/ui/url-tabs';
import { useHasRows } from '@renderer/ui/list/use-has-rows';
import { deposits } from '@shared/api/billing/deposits';
import { namedPayers } from '@shared/api/billing/payers';
import { pathTo } from '@shared/screens/screens';
import { PayerList } from '@renderer/features/billing/payers/payer-list';
import { DepositList } from '@renderer/features/billing/deposits/deposit-list';
import { UserBills } from './user-bills';
import { BalanceList } from '../../../features/billing/ledger/balance-list';
import { InvoiceList } from '../../../features/billing/invoices/invoice-list';
import { PaymentList } from '../../../features/billing/ledger/payment-list';
import { UserCharges } from '../../../features/billing/charges/user-charges';

/** Everyone's bills, or one user's. With only `?payer=`, it leads to that payer's page. */
export default function BillsScreen(): ReactElement {
  const { id } = useParams();
  const payerId = useSearchParams()[0].get('payer');
  if (useUser().customer !== null)
    return id === undefined ? <Navigate to={pathTo('usageStatus')} replace /> : <UserCharges userId={id} />;
  if (id !== undefined) return <UserBills userId={id} payerId={payerId} />;
  return payerId === null ? <AllBills /> : <Navigate to={pathTo('payers.show', { id: payerId })} replace />;
}

function AllBills(): ReactElement {
  useRememberContract(null);
  const hasDeposits = useHasRows(deposits);
  const hasPayers = useHasRows(namedPayers, { with_retired: true });
  return (
    <Page title="請求・入金">
      <UrlTabs
        label="請求・入金"
        tabs={{
          invoices: { label: '請求書', content: <InvoiceList /> },
          balances: { label: '残高', content: <BalanceList /> },
          payments: { label: '入金', content: <PaymentList /> },
          deposits: { label: '預り保証金', content: <DepositList />, unused: !hasDeposits },
          payers: { label: '請求先', content: <PayerList />, unused: !hasPayers },
        }}
      />
    </Page>
  );
}
