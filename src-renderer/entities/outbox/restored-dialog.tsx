import { Button, Dialog, DialogActions, DialogContent, DialogTitle, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { discardHeld, releaseHeld, type Holds } from '@shared/api/office/outbox';
import { formatInstant, formatNumber } from '@shared/japanese/format';
import { formatPhone } from '@shared/japanese/phone';
import { call } from '../../platform/api';
import { refreshAll } from '../../platform/queries';
import { DataTable } from '../../ui/data-table';
import { toast, toastError } from '../../ui/toast';

type RestoredDialogProps = NonNullable<Holds['restored']> & { onClose: () => void };

export function RestoredDialog({ count, messages, onClose }: RestoredDialogProps): ReactElement {
  const all = `${formatNumber(count)}件`;
  const decide = (endpoint: typeof releaseHeld): void =>
    void call(endpoint, { count })
      .then(({ message }) => {
        toast(message);
        onClose();
      }, toastError)
      .finally(refreshAll);
  return (
    <Dialog open fullWidth maxWidth="md" onClose={onClose}>
      <DialogTitle>復元したメール・SMS</DialogTitle>
      <DialogContent>
        <Typography variant="body2" sx={{ mb: 2 }}>
          バックアップのあとも元のサーバーが動いていたなら、すでに届いています。バックアップの直後に止めたときは、送信してください。
          {count > messages.length && `（${all}のうち${messages.length}件を表示）`}
        </Typography>
        <DataTable
          label="保留中のメール・SMS"
          rows={messages}
          columns={[
            { label: '作成日時', nowrap: true, cell: (row) => formatInstant(row.created_at) },
            {
              label: '送信先',
              nowrap: true,
              cell: (row) => (row.channel === 'sms' ? formatPhone(row.recipient) : row.recipient),
            },
            { label: '内容', cell: (row) => row.text ?? '（確認コードまたはリンク）' },
          ]}
        />
      </DialogContent>
      <DialogActions sx={{ px: 3, pb: 2 }}>
        <Button autoFocus onClick={onClose}>
          あとで決める
        </Button>
        <Button color="error" onClick={() => decide(discardHeld)}>
          送らずに取り消す
        </Button>
        <Button variant="contained" onClick={() => decide(releaseHeld)}>
          {all}を送信
        </Button>
      </DialogActions>
    </Dialog>
  );
}
