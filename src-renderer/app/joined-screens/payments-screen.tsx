import type { ReactElement } from 'react';
import { ImportPaymentFilesButton } from '@renderer/entities/payment-file/import-button';
import { Page } from '@renderer/ui/page';
import { UrlTabs } from '@renderer/ui/url-tabs';
import { ApprovalsTab } from '@renderer/features/office/approvals/approvals-tab';
import { FileList } from '../../features/collection/bank-transfers/file-list';
import { LineQueue } from '../../features/collection/bank-transfers/line-queue';
import { EnterPaymentButton } from '../../features/billing/ledger/payment-dialog';
import { PaymentList } from '../../features/billing/ledger/received-list';
import { StoreTab } from '../../features/collection/store/store-tab';
import { TransferSettings } from '../../features/collection/bank-transfers/transfer-settings';
import { ChargeList } from '../../features/collection/card/charge-list';
import { useApi } from '@renderer/platform/queries';
import { useHasRows } from '@renderer/ui/list/use-has-rows';
import { approvals, getApprovalSettings } from '@shared/api/office/approvals';
import { getPaymentTypes } from '@shared/api/office/company';
import { PaymentType } from '@shared/enums/billing';

export default function PaymentsScreen(): ReactElement {
  const takesCards = useApi(getPaymentTypes, {}, { quiet: true }).data?.data.includes(PaymentType.card);
  const administrators = useApi(getApprovalSettings, {}, { quiet: true }).data?.data.administrators ?? 0;
  const hasApprovals = useHasRows(approvals);
  return (
    <Page
      title="入金消込"
      actions={
        <>
          <EnterPaymentButton />
          <ImportPaymentFilesButton>入金ファイルを取り込む</ImportPaymentFilesButton>
        </>
      }
    >
      <UrlTabs
        label="入金"
        tabs={{
          waiting: { label: '消込待ち', content: <LineQueue waiting /> },
          transfers: { label: 'すべての振込', content: <LineQueue /> },
          store: { label: 'コンビニ収納', content: <StoreTab /> },
          ...(takesCards && { card: { label: 'カードの自動決済', content: <ChargeList /> } }),
          payments: { label: '入金の一覧', content: <PaymentList /> },
          files: { label: '取込履歴', content: <FileList /> },
          approvals: {
            label: '承認',
            content: <ApprovalsTab />,
            unused: administrators < 2 && !hasApprovals,
          },
          settings: { label: '振込の設定', content: <TransferSettings /> },
        }}
      />
    </Page>
  );
}
