import AddIcon from '@mui/icons-material/Add';
import { Button } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { OutboxHolds } from '@renderer/entities/outbox/outbox-holds';
import { useApi } from '@renderer/platform/queries';
import { Loaded } from '@renderer/ui/loaded';
import { Page } from '@renderer/ui/page';
import { UrlTabs } from '@renderer/ui/url-tabs';
import { getTemplates } from '@shared/api/messages/notices';
import { DeliveryList } from './delivery-list';
import { NoticeDialog, type NoticeDraft } from './notice-dialog';
import { NoticeList } from './notice-list';
import { TemplateList } from './template-list';

export default function NoticesScreen(): ReactElement {
  const templates = useApi(getTemplates, {});
  const [draft, setDraft] = useState<NoticeDraft | null>(null);
  return (
    <Page
      title="予約通知"
      actions={
        <Button variant="contained" startIcon={<AddIcon />} onClick={() => setDraft({})}>
          通知を予約
        </Button>
      }
    >
      <OutboxHolds />
      <Loaded query={templates}>
        {({ data }) => (
          <>
            <UrlTabs
              label="予約通知"
              tabs={{
                notices: { label: '予約', content: <NoticeList onDraft={setDraft} /> },
                results: { label: '送信結果', content: <DeliveryList /> },
                templates: { label: 'ひな形', content: <TemplateList templates={data} /> },
              }}
            />
            {draft && <NoticeDialog draft={draft} templates={data} onClose={() => setDraft(null)} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}
