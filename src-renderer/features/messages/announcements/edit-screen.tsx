import { Button, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useNavigate, useParams } from 'react-router-dom';
import { call } from '@renderer/platform/api';
import { refreshAll, useApi } from '@renderer/platform/queries';
import { confirm } from '@renderer/ui/confirm';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { LoadedPage } from '@renderer/ui/loaded';
import { Page } from '@renderer/ui/page';
import { toast, toastError } from '@renderer/ui/toast';
import {
  getAnnouncement,
  updateAnnouncement,
  withdrawAnnouncement,
  type Announcement,
} from '@shared/api/messages/announcements';
import { AnnouncementState, isOut, Timing } from '@shared/enums/announcements';
import { dateInJapan, timeInJapan } from '@shared/japanese/calendar';
import { formatInstant, formatNumber } from '@shared/japanese/format';
import { pathTo } from '@shared/screens/screens';
import { AnnouncementForm, SAVED, USUAL_TIME } from './announcement-form';
import { confirmPublishing } from './confirm-publishing';
import { StateChip } from './state-chip';

export default function EditScreen(): ReactElement {
  const { id = '' } = useParams();
  const query = useApi(getAnnouncement, { id }, { fresh: true });
  return (
    <LoadedPage query={query}>{({ data }) => <EditPage key={data.id} announcement={data} />}</LoadedPage>
  );
}

function timingOf({ state, publish_at }: Announcement): {
  timing: Timing;
  publish_on?: string;
  publish_time: string;
} {
  if (state !== AnnouncementState.scheduled || publish_at === null)
    return { timing: isOut(state) ? Timing.now : Timing.draft, publish_time: USUAL_TIME };
  const time = new Date(publish_at);
  return { timing: Timing.scheduled, publish_on: dateInJapan(time), publish_time: timeInJapan(time) };
}

function EditPage({ announcement }: { announcement: Announcement }): ReactElement {
  const { id, version, state, customers, publish_at, read_count } = announcement;
  const navigate = useNavigate();
  const toList = (): void | Promise<void> => navigate(pathTo('announcement.index'));
  const form = useApiForm(updateAnnouncement, {
    defaults: { ...announcement, ...timingOf(announcement), customer_ids: customers.map((each) => each.id) },
    confirm: isOut(state) ? undefined : confirmPublishing,
    success: (): string => (isOut(state) ? '保存しました' : SAVED[form.hook.getValues('timing') as Timing]),
    onSaved: toList,
  });

  async function withdraw(): Promise<void> {
    const sure = await confirm({
      title: 'このお知らせを取り下げますか？',
      body: '誰にも表示されなくなります。内容は残るので、あとで公開し直せます。',
      action: '取り下げる',
      destructive: true,
    });
    if (!sure) return;
    await call(withdrawAnnouncement, { id, version });
    toast('取り下げました');
    await toList();
  }

  return (
    <Page
      title="お知らせの編集"
      badges={
        <>
          <StateChip state={state} />
          {isOut(state) && publish_at && (
            <Typography variant="body2" color="textSecondary">
              {formatInstant(publish_at)} 公開・既読 {formatNumber(read_count)}人
            </Typography>
          )}
        </>
      }
      actions={
        state !== AnnouncementState.withdrawn && (
          <Button color="error" onClick={() => void withdraw().catch(toastError).finally(refreshAll)}>
            取り下げ
          </Button>
        )
      }
    >
      <AnnouncementForm form={form} announcement={announcement} />
    </Page>
  );
}
