import { Alert } from '@mui/material';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { messageOf } from '@renderer/platform/api-error';
import type { Output } from '@shared/api/kit/endpoint';
import type { previewNotice, Template } from '@shared/api/messages/notices';
import { NoticeChannel, SkipReason, type NoticeKind } from '@shared/enums/notices';
import { formatNumber } from '@shared/japanese/format';

export const WHO: Record<NoticeKind, Partial<Record<NoticeChannel, string>>> = {
  invoice_issued: { sms: '請求書のある契約者', mail: '一括請求書のある法人の管理者' },
  payment_due: { sms: '未入金の請求書がある契約者', mail: '未入金の一括請求書がある法人の管理者' },
  confirmation_near: { mail: '月次確認が済んでいない法人の職員' },
  one_off: { sms: '利用中の契約の契約者', mail: '法人の職員' },
};

interface RecipientCountProps {
  template: Template;
  preview: UseQueryResult<Output<typeof previewNotice>>;
}

export function RecipientCount({
  template: { kind, channel, sendable },
  preview,
}: RecipientCountProps): ReactElement {
  const data = preview.data?.data;
  const who = `${WHO[kind][channel] ?? ''}に送ります。`;
  const trouble = !sendable
    ? 'この方法の送信設定がないため、予約できません。'
    : preview.isError && messageOf(preview.error);
  const skipped =
    data?.skipped.map(({ reason, count }) => `${SkipReason.labelOf(reason)} ${formatNumber(count)}件`) ?? [];
  return (
    <Alert
      role="status"
      severity={trouble || (data?.count === 0 && !data.awaits_close) ? 'warning' : 'info'}
      icon={false}
    >
      {trouble || who}
      {!trouble && data?.awaits_close && 'この月はまだ締められていません。締めが済むのを待って送ります。'}
      {!trouble && data && !data.awaits_close && (
        <>
          いまの対象は<strong> {formatNumber(data.count)}件 </strong>です（送信時に改めて確かめます）。
          {channel === NoticeChannel.sms && data.mail_count > 0 && (
            <div>うち {formatNumber(data.mail_count)}件には、同じ文面をメールで送ります。</div>
          )}
          {skipped.length > 0 && <div>対象外：{skipped.join('、')}</div>}
        </>
      )}
    </Alert>
  );
}
