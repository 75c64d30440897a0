import type { ReactElement } from 'react';
import { Page } from '@renderer/ui/page';
import { UrlTabs } from '@renderer/ui/url-tabs';
import { ArrearsList } from './arrears-list';
import { CreditList } from './credit-list';
import { ReminderList } from './reminder-list';
import { ScheduleTab } from './schedule/schedule-tab';

export default function ArrearsScreen(): ReactElement {
  return (
    <Page title="未収金・督促">
      <UrlTabs
        label="未収金・督促"
        tabs={{
          arrears: { label: '未収金', content: <ArrearsList /> },
          schedule: { label: '自動督促', content: <ScheduleTab /> },
          reminders: { label: '督促の履歴', content: <ReminderList /> },
          credit: { label: '預り金・返金', content: <CreditList /> },
        }}
      />
    </Page>
  );
}
