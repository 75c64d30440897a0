import {
  Button,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  TextField,
  Typography,
} from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import type { Invitation } from '@shared/api/office/accounts';
import { formatInstant } from '@shared/japanese/format';
import { platform } from '@renderer/platform/platform';
import { toast } from '@renderer/ui/toast';

interface SecretDialogProps {
  title: string;
  secret: string;
  children: ReactNode;
  onClose: () => void;
}

/** Only its button closes it: a stray click or Escape would lose what cannot be shown again. */
export function SecretDialog({ title, secret, children, onClose }: SecretDialogProps): ReactElement {
  async function copy(): Promise<void> {
    try {
      await platform().copy(secret);
      toast('コピーしました');
    } catch {
      // A plain-HTTP page in an office network has no clipboard.
      toast('欄の文字を選択してコピーしてください', 'warning');
    }
  }
  return (
    <Dialog open fullWidth maxWidth="sm">
      <DialogTitle>{title}</DialogTitle>
      <DialogContent>
        <Typography variant="body2" sx={{ mb: 2 }}>
          {children}
          <strong>表示は今回だけです。</strong>
        </Typography>
        <TextField
          fullWidth
          multiline
          autoFocus
          value={secret}
          onFocus={({ target }) => target.select()}
          slotProps={{
            htmlInput: { readOnly: true, 'aria-label': title, style: { fontFamily: 'monospace' } },
          }}
        />
      </DialogContent>
      <DialogActions sx={{ px: 3, pb: 2 }}>
        <Button onClick={() => void copy()}>コピー</Button>
        <Button variant="contained" onClick={onClose}>
          控えました
        </Button>
      </DialogActions>
    </Dialog>
  );
}

export function LinkDialog({
  invitation,
  onClose,
}: {
  invitation: Invitation | null;
  onClose: () => void;
}): ReactElement | null {
  if (!invitation?.link) return null;
  return (
    <SecretDialog title="パスワード設定のリンク" secret={invitation.link} onClose={onClose}>
      メールを送る設定がないため、このリンクを本人に渡してください。{formatInstant(invitation.expires_at)}{' '}
      まで、1回だけ使えます。
    </SecretDialog>
  );
}
