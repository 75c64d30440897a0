import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { Page } from '@renderer/ui/page';
import { createAnnouncement } from '@shared/api/messages/announcements';
import { Reach, Timing } from '@shared/enums/announcements';
import { pathTo } from '@shared/screens/screens';
import { AnnouncementForm, SAVED, USUAL_TIME } from './announcement-form';
import { confirmPublishing } from './confirm-publishing';

export default function CreateScreen(): ReactElement {
  const navigate = useNavigate();
  const form = useApiForm(createAnnouncement, {
    defaults: {
      title: '',
      body: '',
      reach: Reach.all,
      customer_ids: [],
      timing: Timing.draft,
      publish_time: USUAL_TIME,
    },
    keepsDraft: true,
    confirm: confirmPublishing,
    success: (): string => SAVED[form.hook.getValues('timing') as Timing],
    onSaved: () => navigate(pathTo('announcement.index')),
  });
  return (
    <Page title="お知らせの作成">
      <AnnouncementForm form={form} />
    </Page>
  );
}
