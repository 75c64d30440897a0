import type { ReactElement } from 'react';
import { ImportPaymentFilesButton } from '@renderer/entities/payment-file/import-button';
import { Page } from '@renderer/ui/page';
import { UrlTabs } from '@renderer/ui/url-tabs';
import { FileList } from './file-list';
import { JournalTab } from './journal-tab';
import { LineQueue } from './line-queue';
import { EnterPaymentButton } from './payment-dialog';
import { PaymentList } from './payment-list';
import { StoreTab } from './store/store-tab';
import { TransferSettings } from './transfer-settings';

export default function PaymentsScreen(): ReactElement {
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
          payments: { label: '入金の一覧', content: <PaymentList /> },
          files: { label: '取込履歴', content: <FileList /> },
          journal: { label: '仕訳', content: <JournalTab /> },
          settings: { label: '振込の設定', content: <TransferSettings /> },
        }}
      />
    </Page>
  );
}
