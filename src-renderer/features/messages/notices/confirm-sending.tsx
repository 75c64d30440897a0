import { call } from '@renderer/platform/api';
import { confirm } from '@renderer/ui/confirm';
import { Facts } from '@renderer/ui/facts';
import type { Input } from '@shared/api/kit/endpoint';
import { previewNotice, scheduleNotice } from '@shared/api/messages/notices';
import { NoticeChannel } from '@shared/enums/notices';
import { formatDate, formatNumber } from '@shared/japanese/format';
import { WHO } from './recipient-count';

/** Says who is told and how many, counted afresh for the very values that will be sent. */
export async function confirmSending(values: Input<typeof scheduleNotice>): Promise<boolean> {
  const { kind, channel, month, customer_id, send_on, send_time, at_once, monthly } =
    scheduleNotice.input.parse(values);
  const { data } = await call(previewNotice, { kind, channel, month, customer_id, send_on });
  const means = channel === NoticeChannel.mail ? 'メール' : data.mail_count > 0 ? 'SMS・メール' : 'SMS';
  const count = `${formatNumber(data.count)}件`;
  const verb = at_once ? '送信' : '予約';
  return confirm({
    title: `${data.awaits_close ? '' : `${count}の`}${means}を${verb}しますか？`,
    body: (
      <Facts
        items={{
          法人: <strong>{data.customer_name ?? 'すべての法人'}</strong>,
          送り先: WHO[kind][channel],
          件数: data.awaits_close ? '締めのあとに決まります' : at_once ? count : `${count}（いまの対象）`,
          日時: send_on
            ? `${formatDate(send_on)} ${send_time ?? ''}${monthly ? 'から毎月' : ''}`
            : 'いますぐ',
        }}
      />
    ),
    action: `${verb}する`,
  });
}
