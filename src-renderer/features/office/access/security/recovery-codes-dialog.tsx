import { Box, Button, Dialog, DialogActions, DialogContent, DialogTitle, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { platform } from '@renderer/platform/platform';
import { toastError } from '@renderer/ui/toast';

interface RecoveryCodesProps {
  login: string;
  codes: string[];
  onClose: () => void;
}

/** Only its button closes it: a stray click or Escape would lose codes that cannot be shown again. */
export function RecoveryCodesDialog({ login, codes, onClose }: RecoveryCodesProps): ReactElement {
  function save(): Promise<boolean> {
    const lines = [`Hiyori リカバリーコード（${login}）`, '', ...codes, ''];
    return platform().save(
      new File([lines.join('\r\n')], 'hiyori-recovery-codes.txt', { type: 'text/plain' }),
    );
  }
  return (
    <Dialog open fullWidth maxWidth="sm">
      <DialogTitle>リカバリーコード</DialogTitle>
      <DialogContent>
        <Typography variant="body2">
          スマートフォンを使えないとき、確認コードの代わりに1回ずつ使えます。
          <strong>表示は今回だけです。</strong>安全な場所に控えてください。
        </Typography>
        <Box
          component="ul"
          sx={{
            display: 'grid',
            gridTemplateColumns: 'repeat(auto-fill, minmax(30ch, 1fr))',
            gap: 1,
            p: 2,
            mb: 0,
            listStyle: 'none',
            fontFamily: 'monospace',
            fontSize: '1rem',
            borderRadius: 1,
            bgcolor: 'background.default',
          }}
        >
          {codes.map((code) => (
            <li key={code}>{code}</li>
          ))}
        </Box>
      </DialogContent>
      <DialogActions sx={{ px: 3, pb: 2 }}>
        <Button autoFocus onClick={() => void save().catch(toastError)}>
          ファイルに保存
        </Button>
        <Button variant="contained" onClick={onClose}>
          控えました
        </Button>
      </DialogActions>
    </Dialog>
  );
}
