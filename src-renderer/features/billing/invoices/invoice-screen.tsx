import { Box, Button, Stack } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { useParams } from 'react-router-dom';
import { getInvoice, getInvoicePdf, reissueInvoice, type Invoice } from '@shared/api/billing/invoices';
import { InvoiceStatus } from '@shared/enums/billing';
import { formatInvoiceNumber } from '@shared/japanese/format';
import { useRememberContract } from '@renderer/entities/contract/remembered-contract';
import { useMay } from '@renderer/entities/login/login';
import { useApi } from '@renderer/platform/queries';
import { DownloadButton } from '@renderer/ui/download-button';
import { LoadedPage } from '@renderer/ui/loaded';
import { Page } from '@renderer/ui/page';
import { InvoiceMailing } from '@renderer/entities/invoice/invoice-mailing';
import { OnlinePayment } from '@renderer/entities/invoice/online-payment';
import { InvoiceStatusChips } from '@renderer/entities/invoice/invoice-status';
import { InvoiceFacts, InvoiceNotices } from './invoice-facts';
import { InvoiceLines } from './invoice-lines';
import { PdfButton } from './pdf-button';
import { Receipts } from './receipts';
import { ReissueDialog } from './reissue-dialog';
import { Settlements } from './settlements';
import { PaymentDialog } from '@renderer/entities/payer/money-dialogs';
import { CopiesMenu } from './copies-menu';

export default function InvoiceScreen(): ReactElement {
  const query = useApi(getInvoice, { id: useParams().id ?? '' });
  useRememberContract(query.data?.data.payer.contract_id);
  return <LoadedPage query={query}>{({ data }) => <InvoicePage key={data.id} invoice={data} />}</LoadedPage>;
}

function InvoicePage({ invoice }: { invoice: Invoice }): ReactElement {
  const [dialog, setDialog] = useState<'payment' | 'reissue' | null>(null);
  const { id, number, total, remaining, status, payer } = invoice;
  const mayReissue = useMay(reissueInvoice) && status !== InvoiceStatus.voided;
  const payable = remaining > 0 || status === InvoiceStatus.writtenOff;
  const close = (): void => setDialog(null);

  return (
    <Page
      title={`${total < 0 ? '返還請求書' : '請求書'} ${formatInvoiceNumber(number)}`}
      badges={<InvoiceStatusChips {...invoice} />}
      actions={
        <>
          {mayReissue && <Button onClick={() => setDialog('reissue')}>取り消して再発行</Button>}
          <CopiesMenu invoice={invoice} />
          <PdfButton id={id} />
          <DownloadButton variant="outlined" endpoint={getInvoicePdf} input={{ id }}>
            PDFを保存
          </DownloadButton>
          {payable && (
            <Button variant="contained" onClick={() => setDialog('payment')}>
              入金を登録
            </Button>
          )}
        </>
      }
    >
      <InvoiceNotices invoice={invoice} />
      <Box
        sx={{
          display: 'grid',
          gap: 2,
          alignItems: 'start',
          gridTemplateColumns: { xs: 'minmax(0, 1fr)', lg: 'minmax(0, 1fr) 360px' },
        }}
      >
        <Stack spacing={2} useFlexGap>
          <Settlements invoice={invoice} />
          <InvoiceLines invoice={invoice} />
        </Stack>
        <Stack spacing={2} useFlexGap>
          <InvoiceFacts invoice={invoice} />
          <InvoiceMailing id={id} />
          {total > 0 && <OnlinePayment id={id} payerId={payer.id} />}
          {total > 0 && <Receipts id={id} />}
        </Stack>
      </Box>
      {dialog === 'payment' && (
        <PaymentDialog account={payer} due={remaining} invoice={invoice} onClose={close} />
      )}
      {dialog === 'reissue' && <ReissueDialog invoice={invoice} onClose={close} />}
    </Page>
  );
}
