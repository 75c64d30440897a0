import type { ReactElement } from 'react';
import { Page } from '@renderer/ui/page';
import { UrlTabs } from '@renderer/ui/url-tabs';
import { CompareTab } from './compare-tab';
import { ImportTab } from './import-tab';
import { SavedMappings } from './saved-mappings';

export default function ImportScreen(): ReactElement {
  return (
    <Page title="ファイル取込" narrow>
      <UrlTabs
        label="ファイル取込"
        tabs={{
          import: { label: '取込', content: <ImportTab /> },
          compare: { label: '旧システムと照合', content: <CompareTab /> },
          mappings: { label: '保存した列の対応', content: <SavedMappings /> },
        }}
      />
    </Page>
  );
}
