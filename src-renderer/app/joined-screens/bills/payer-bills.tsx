import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { getLedger } from '@shared/api/billing/ledger';
import { useRememberContract } from '@renderer/entities/contract/remembered-contract';
import { useApi } from '@renderer/platform/queries';
import { LoadedPage } from '@renderer/ui/loaded';
import { Page } from '@renderer/ui/page';
import { InvoiceList } from '../../../features/billing/invoices/invoice-list';
import { payerName } from '@renderer/entities/payer/names';
import { Ledger } from '../../../features/billing/ledger/ledger';

export function PayerBills({ payerId }: { payerId: string }): ReactElement {
  const query = useApi(getLedger, { id: payerId });
  useRememberContract(query.data?.data.account.contract_id);
  return (
    <LoadedPage query={query}>
      {({ data }) => (
        <Page title={`${payerName(data.account)}の請求・入金`}>
          <Ledger title="元帳" primary {...data} />
          <Typography variant="h2" sx={{ mt: 1 }}>
            請求書
          </Typography>
          <InvoiceList of={{ payer_id: data.account.id }} />
        </Page>
      )}
    </LoadedPage>
  );
}
