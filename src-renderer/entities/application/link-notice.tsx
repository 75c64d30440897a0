import { Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { getSentLink, LINK_DAYS, sendLink } from '@shared/api/families/entry-links';
import { formatInstant } from '@shared/japanese/format';
import { formatPhone } from '@shared/japanese/phone';
import { useApi } from '../../platform/queries';
import { FormDialog } from '../../ui/form/form-dialog';
import { TextInput } from '../../ui/form/inputs';
import { useApiForm } from '../../ui/form/use-api-form';
import { Notice } from '../../ui/notice';

const DELIVERY = { waiting: '送信予定', sent: '送信済み', failed: '届けられませんでした' };

/** For an application with no contractor: the SMS link with which a relative can complete it. */
export function LinkNotice({ id }: { id: number }): ReactElement | null {
  const link = useApi(getSentLink, { id }, { quiet: true }).data?.data;
  const [sending, setSending] = useState(false);
  if (link === undefined) return null;
  return (
    <>
      <Notice
        severity={link?.lapsed || link?.delivery === 'failed' ? 'warning' : 'info'}
        actions={[{ label: link ? 'リンクを再送' : 'SMSでリンクを送る', run: () => setSending(true) }]}
      >
        {link
          ? `${formatPhone(link.mobile)} へ申込みリンクを${DELIVERY[link.delivery]}（${formatInstant(link.sent_at)} ${link.sent_by}）。` +
            (link.delivery === 'failed'
              ? '番号をお確かめください。'
              : link.lapsed
                ? '期限が切れました。'
                : `期限は ${formatInstant(link.expires_at)}。`)
          : '来院できないご家族は、スマートフォンで申込みを完了できます。'}
      </Notice>
      {sending && <LinkDialog id={id} mobile={link?.mobile} onClose={() => setSending(false)} />}
    </>
  );
}

function LinkDialog({
  id,
  mobile,
  onClose,
}: {
  id: number;
  mobile?: string;
  onClose: () => void;
}): ReactElement {
  const form = useApiForm(sendLink, {
    defaults: { id, mobile },
    success: ({ message }) => message,
    onSaved: onClose,
  });
  return (
    <FormDialog form={form} title="申込みリンクをSMSで送る" action="送信" onClose={onClose}>
      <Typography variant="body2">
        この番号の持ち主は、利用者の氏名と入院先を見て、契約者になれます。番号は復唱して確かめてください。リンクは
        {LINK_DAYS}
        日間有効で、前に送ったリンクは使えなくなります。
      </Typography>
      <TextInput field={form.field('mobile')} label="ご家族の携帯番号" inputMode="tel" required autoFocus />
    </FormDialog>
  );
}
