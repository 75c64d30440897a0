import { Box, Button, Dialog, DialogActions, DialogContent, DialogTitle, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { StatusChip } from '@renderer/ui/status-chip';
import type { WardEntry } from '@shared/api/stays/ward-board';
import { formatInstant } from '@shared/japanese/format';
import { Hint } from '../sheet/parts';
import { UndoButton } from '../undo';

/** For the handover between shifts, and for undoing an entry after its notice has gone. */
export function EntriesDialog({
  entries,
  onClose,
}: {
  entries: readonly WardEntry[];
  onClose: () => void;
}): ReactElement {
  return (
    <Dialog open fullWidth maxWidth="md" onClose={onClose}>
      <DialogTitle>24時間以内の入力</DialogTitle>
      <DialogContent tabIndex={0}>
        {entries.length === 0 && <Hint>入力はありません。</Hint>}
        <Box component="ul" sx={{ m: 0, p: 0 }}>
          {entries.map((entry) => (
            <Box
              key={entry.id}
              component="li"
              sx={{
                display: 'flex',
                alignItems: 'center',
                gap: 2,
                py: 1.5,
                borderTop: 1,
                borderColor: 'divider',
              }}
            >
              <Box sx={{ flex: 1, whiteSpace: 'pre-line' }}>
                <Typography sx={{ fontWeight: 700 }}>
                  {entry.name}　{entry.label}
                </Typography>
                <Typography variant="body2">{entry.summary}</Typography>
                <Hint>
                  {formatInstant(entry.entered_at)}　{entry.entered_by}
                </Hint>
              </Box>
              {entry.undone && <StatusChip label="元に戻しました" />}
              {entry.may_undo && <UndoButton id={entry.id} />}
            </Box>
          ))}
        </Box>
      </DialogContent>
      <DialogActions sx={{ px: 3, pb: 2 }}>
        <Button onClick={onClose}>閉じる</Button>
      </DialogActions>
    </Dialog>
  );
}
