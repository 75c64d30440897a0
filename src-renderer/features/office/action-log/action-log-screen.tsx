import type { ReactElement } from 'react';
import { Page } from '@renderer/ui/page';
import { LogList } from './log-list';

export default function ActionLogScreen(): ReactElement {
  return (
    <Page title="操作ログ">
      <LogList />
    </Page>
  );
}
