import { Box, Button, Stack, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import type { PayerDetail } from '@shared/api/billing/payers';
import * as api from '@shared/api/families/mail';
import { PayerKind } from '@shared/enums/payers';
import { dateInJapan } from '@shared/japanese/calendar';
import { formatDate } from '@shared/japanese/format';
import { call } from '@renderer/platform/api';
import { refreshAll, useApi } from '@renderer/platform/queries';
import { confirm } from '@renderer/ui/confirm';
import { Facts } from '@renderer/ui/facts';
import { DateInput } from '@renderer/ui/form/date-input';
import { FormDialog } from '@renderer/ui/form/form-dialog';
import { TextInput } from '@renderer/ui/form/inputs';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { Section } from '@renderer/ui/page';
import { StatusChip } from '@renderer/ui/status-chip';
import { toast, toastError } from '@renderer/ui/toast';

interface DialogProps {
  id: number;
  mail: api.PayerMail;
  onClose: () => void;
}

const PENDING = { waiting: '確認待ち', refused: '確認メールが不達', lapsed: 'リンク失効' };

async function report(work: Promise<{ message: string }>): Promise<void> {
  await work.then(({ message }) => toast(message), toastError);
  refreshAll();
}

async function remove(id: number, { current, pending }: api.PayerMail): Promise<void> {
  const only_pending = pending !== null;
  const question = only_pending
    ? { title: '登録を取りやめますか？', body: `${pending.address} へ送ったリンクは、使えなくなります。` }
    : {
        title: 'メールアドレスを削除しますか？',
        body: `${current?.address ?? ''} への送信をやめ、郵送かSMSに戻します。`,
      };
  if (await confirm({ ...question, action: only_pending ? '取りやめる' : '削除', destructive: true }))
    await report(call(api.removePayerMail, { id, only_pending }));
}

async function togglePaper({ id, version, paperless }: PayerDetail): Promise<void> {
  const body =
    'これからの請求書は、メールでご案内します。メールから請求書を開けないとき（生年月日やアカウントが未登録）や、届かないときは郵送します。';
  if (paperless || (await confirm({ title: '請求書の郵送を止めますか？', body, action: '郵送を止める' })))
    await report(call(api.setPaperless, { id, version, paperless: !paperless }));
}

/** Nothing where there is no mail server. */
export function PayerMail({ payer }: { payer: PayerDetail }): ReactElement | null {
  const { id } = payer;
  const [Dialog, setDialog] = useState<typeof AddressDialog | null>(null);
  const mail = useApi(api.getPayerMail, { id }, { live: 'notices' }).data?.data;
  if (!mail) return null;
  const { current, pending, obstacle, person_name } = mail;
  const works = current?.refused_on === null;
  return (
    <Section
      title="メール"
      actions={
        obstacle === null && (
          <Button size="small" onClick={() => setDialog(() => AddressDialog)}>
            {current || pending ? 'アドレスを変更・再送' : 'アドレスを登録'}
          </Button>
        )
      }
    >
      <Stack spacing={1} sx={{ overflowWrap: 'anywhere' }}>
        <Facts
          items={{
            送信先: current ? (
              <>
                {current.address}{' '}
                {current.refused_on && (
                  <StatusChip label={`${formatDate(current.refused_on)} 不達で停止`} tone="error" />
                )}
              </>
            ) : (
              '未登録'
            ),
            持ち主: current !== null && person_name !== null && `${person_name}（この方の請求すべてに使用）`,
            手続き中: pending !== null && (
              <>
                {pending.address} <StatusChip label={PENDING[pending.state]} tone="warning" />
              </>
            ),
            確認番号: pending?.state === 'waiting' && (
              <>
                <strong>{pending.code}</strong>（電話か書面で伝えます。メールには書かないでください）
              </>
            ),
          }}
        />
        {obstacle && (
          <Typography variant="body2" color="textSecondary">
            {obstacle}
          </Typography>
        )}
        {(current !== null || pending !== null || payer.paperless) && (
          <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: 1 }}>
            {payer.kind !== PayerKind.contract && (works || payer.paperless) && (
              <Button size="small" variant="outlined" onClick={() => void togglePaper(payer)}>
                {payer.paperless ? '郵送を再開' : '郵送を止める'}
              </Button>
            )}
            {works && (
              <Button size="small" variant="outlined" onClick={() => setDialog(() => BounceDialog)}>
                不達を登録
              </Button>
            )}
            {(current ?? pending) && (
              <Button size="small" color="error" onClick={() => void remove(id, mail)}>
                {pending ? '手続きを取りやめ' : '削除'}
              </Button>
            )}
          </Box>
        )}
      </Stack>
      {Dialog && <Dialog id={id} mail={mail} onClose={() => setDialog(null)} />}
    </Section>
  );
}

function AddressDialog({ id, mail: { current, pending }, onClose }: DialogProps): ReactElement {
  const form = useApiForm(api.requestPayerMail, {
    defaults: { id, address: pending?.address ?? (current?.refused_on ? current.address : '') },
    success: '確認メールを送信しました',
    onSaved: onClose,
  });
  return (
    <FormDialog form={form} title="メールアドレスの登録" action="確認メールを送信" onClose={onClose}>
      <Typography variant="body2">
        先方が{api.PROOF_DAYS}
        日以内にメールのリンクを開き、確認番号を入力すると、このアドレスを使い始めます。確認番号は、送信後にこの画面に表示します。
      </Typography>
      <TextInput field={form.field('address')} label="メールアドレス" required autoFocus inputMode="email" />
    </FormDialog>
  );
}

function BounceDialog({ id, mail: { current, last_sent_on }, onClose }: DialogProps): ReactElement {
  const form = useApiForm(api.markBounced, {
    defaults: { id, address: current?.address, since: last_sent_on ?? dateInJapan(new Date()) },
    success: ({ message }) => message,
    onSaved: onClose,
  });
  return (
    <FormDialog form={form} title="メールの不達を登録" action="登録する" onClose={onClose}>
      <Typography variant="body2">
        あとから戻るエラーメールは、自動では読み取りません。登録すると、{current?.address}{' '}
        への送信を止めます。
      </Typography>
      <DateInput
        field={form.field('since')}
        label="届かなかったメールの送信日"
        required
        help="この日以降にメールで案内した請求書は、印刷・発送に戻ります"
      />
    </FormDialog>
  );
}
