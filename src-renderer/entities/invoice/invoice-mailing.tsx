import type { ReactElement } from 'react';
import type { Output } from '@shared/api/kit/endpoint';
import { getInvoiceMailing } from '@shared/api/collection/mailing';
import { MailState } from '@shared/enums/mailing';
import { formatDate, formatInstant } from '@shared/japanese/format';
import { pathTo } from '@shared/screens/screens';
import { useApi } from '@renderer/platform/queries';
import { Facts } from '@renderer/ui/facts';
import { TextLink } from '@renderer/ui/links';
import { Loaded } from '@renderer/ui/loaded';
import { Section } from '@renderer/ui/page';

type Mailing = Output<typeof getInvoiceMailing>['data'];

const CHANNELS = { mail: 'メール', sms: 'SMS' };
const NOTICE_WORDS = { waiting: '受付（送信待ち）', sent: '送信', failed: '届かず（郵送に切り替え）' };

function postOf({ state, file }: Mailing): string {
  if (file === null) {
    if (state === MailState.toNotify || state === MailState.notified) return 'なし';
    return `${state === MailState.toPrint ? '未発送' : '送りません'}（${MailState.labelOf(state)}）`;
  }
  if (file.sent_on !== null) return `${formatDate(file.sent_on)} 発送（No.${file.number}）`;
  const output = file.claim !== null ? '出力を要確認' : file.fetched_at === null ? '未出力' : '出力済み';
  return `未発送（No.${file.number}、${output}）`;
}

/** When an invoice was posted, announced by mail or SMS or returned. */
export function InvoiceMailing({ id }: { id: number }): ReactElement {
  return (
    <Section title="送付">
      <Loaded query={useApi(getInvoiceMailing, { id })}>
        {({ data, data: { month, state, notice, returned } }) => (
          <Facts
            items={{
              郵送: <TextLink to={pathTo('billing', { tab: 'print', month })}>{postOf(data)}</TextLink>,
              [notice ? CHANNELS[notice.channel] : '通知']: notice
                ? `${formatInstant(notice.at)} ${NOTICE_WORDS[notice.status]}`
                : state === MailState.toNotify && '未通知',
              返送: returned !== null && (
                <TextLink color="error" to={pathTo('billing', { tab: 'returned' })}>
                  {formatDate(returned.returned_on)} {returned.note}
                </TextLink>
              ),
            }}
          />
        )}
      </Loaded>
    </Section>
  );
}
