import { Box, Stack, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useParams } from 'react-router-dom';
import { getPayer } from '@shared/api/billing/payers';
import { getLedger } from '@shared/api/billing/ledger';
import { PayerKind } from '@shared/enums/payers';
import { InvoiceList } from '@renderer/features/billing/invoices/invoice-list';
import { Ledger } from '@renderer/features/billing/ledger/ledger';
import { Loaded, LoadedPage } from '@renderer/ui/loaded';
import { Page } from '@renderer/ui/page';
import { PayerChips, PayerFacts } from '@renderer/features/billing/payers/payer-facts';
import { PayerContracts } from '@renderer/features/billing/payers/payer-contracts';
import { PayerMail } from '@renderer/features/families/mail/payer-mail';
import { payerName } from '@renderer/entities/payer/names';
import { useApi } from '@renderer/platform/queries';
import { useRememberContract } from '@renderer/entities/contract/remembered-contract';
import { DiaperStatements } from '@renderer/features/billing/receipts/diaper-statements';
import { PayerHolds } from '@renderer/entities/person/hold-alert';

/** A payer of any kind: whom it pays for, how, and its ledger and invoices. */
export default function PayerScreen(): ReactElement {
  const { id = '' } = useParams();
  const query = useApi(getPayer, { id });
  const ledger = useApi(getLedger, { id });
  useRememberContract(query.data?.data.contract_id);
  return (
    <LoadedPage query={query}>
      {({ data: payer }) => (
        <Page title={`${payerName(payer)}の請求・入金`} badges={<PayerChips payer={payer} />}>
          <PayerHolds id={payer.id} />
          <Box
            sx={{
              display: 'grid',
              gap: 2,
              alignItems: 'start',
              gridTemplateColumns: { xs: 'minmax(0, 1fr)', lg: 'minmax(0, 1fr) 400px' },
            }}
          >
            <Stack spacing={2}>
              <PayerContracts payer={payer} />
              <PayerMail payer={payer} />
            </Stack>
            <PayerFacts payer={payer} />
          </Box>
          <Loaded query={ledger}>
            {({ data }) => (
              <Ledger title="元帳" primary {...data}>
                {payer.kind !== PayerKind.facility && <DiaperStatements payerId={payer.id} />}
              </Ledger>
            )}
          </Loaded>
          <Typography variant="h2" sx={{ mt: 1 }}>
            請求書
          </Typography>
          <InvoiceList of={{ payer_id: payer.id }} />
        </Page>
      )}
    </LoadedPage>
  );
}
