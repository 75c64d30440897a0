import { Button } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { ImportPaymentFilesButton } from '@renderer/entities/payment-file/import-button';
import { Page } from '@renderer/ui/page';
import { UrlTabs } from '@renderer/ui/url-tabs';
import { DebitSettings } from './debit-settings';
import { ItemList } from './item-list';
import { MandateList } from './mandate-list';
import { RequestDialog } from './request-dialog';
import { RequestList } from './request-list';

export default function DebitsScreen(): ReactElement {
  const [requesting, setRequesting] = useState(false);
  return (
    <Page
      title="口座振替"
      actions={
        <>
          <Button variant="outlined" onClick={() => setRequesting(true)}>
            依頼を作成
          </Button>
          <ImportPaymentFilesButton>結果を取り込む</ImportPaymentFilesButton>
        </>
      }
    >
      <UrlTabs
        label="口座振替"
        tabs={{
          requests: { label: '依頼', content: <RequestList /> },
          items: { label: '明細と結果', content: <ItemList /> },
          mandates: { label: '振替口座', content: <MandateList /> },
          settings: { label: '設定', content: <DebitSettings /> },
        }}
      />
      {requesting && <RequestDialog onClose={() => setRequesting(false)} />}
    </Page>
  );
}
