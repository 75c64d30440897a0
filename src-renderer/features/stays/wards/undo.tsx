import CloseIcon from '@mui/icons-material/Close';
import UndoIcon from '@mui/icons-material/Undo';
import { Alert, Button, IconButton, Snackbar, type ButtonProps } from '@mui/material';
import { useEffect, useState, type ReactElement } from 'react';
import { useUser } from '@renderer/entities/login/login';
import { Fields } from '@renderer/ui/form/form';
import { FormDialog } from '@renderer/ui/form/form-dialog';
import { TextInput } from '@renderer/ui/form/inputs';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { toast, toastError } from '@renderer/ui/toast';
import { isSecondTap } from '@renderer/ui/repeats';
import type { ChangeOutcome } from '@shared/api/stays/changes';
import { undoEntry } from '@shared/api/stays/ward-board';
import { reasonWanted, useSend } from './use-send';

/** An entry that has just been saved. */
export interface Saved {
  entry_id: number;
  message: string;
}

const SHOWN_MS = 30_000;

const wordsFor = ({ outcome }: ChangeOutcome): string =>
  outcome === 'requested' ? '元に戻すよう本社に申請しました' : '元に戻しました';

interface UndoProps {
  id: number;
  onDone?: () => void;
}

export function UndoButton({ id, onDone, ...button }: UndoProps & Omit<ButtonProps, 'id'>): ReactElement {
  const { send, failed } = useSend(undoEntry);
  const [dismissed, setDismissed] = useState<typeof failed>(null);
  const late = reasonWanted(failed?.error) !== undefined;

  useEffect(() => {
    if (failed && !late) toastError(failed.error);
  }, [failed, late]);

  async function undo(): Promise<void> {
    const answer = await send({ id });
    if (!answer) return;
    toast(wordsFor(answer.data));
    onDone?.();
  }

  return (
    <>
      <Button
        variant="outlined"
        startIcon={<UndoIcon />}
        onClick={(event) => void (isSecondTap(event) || undo())}
        {...button}
      >
        元に戻す
      </Button>
      {late && failed !== dismissed && (
        <LateUndoDialog id={id} onDone={onDone} onClose={() => setDismissed(failed)} />
      )}
    </>
  );
}

function LateUndoDialog({ id, onDone, onClose }: UndoProps & { onClose: () => void }): ReactElement {
  const isPartner = useUser().customer !== null;
  const form = useApiForm(undoEntry, {
    defaults: { id, reason: '' },
    success: ({ data }) => wordsFor(data),
    onSaved() {
      onClose();
      onDone?.();
    },
  });
  return (
    <FormDialog
      form={form}
      title="入力を元に戻す"
      action={isPartner ? '本社に申請' : '元に戻す'}
      onClose={onClose}
    >
      <Alert severity="warning">
        請求額確定日を過ぎた月の請求額が変わります。
        {isPartner ? '本社が承認した後に元に戻ります。' : '理由を記録して元に戻します。'}
      </Alert>
      <Fields>
        <TextInput field={form.field('reason')} label="理由" required autoFocus />
      </Fields>
    </FormDialog>
  );
}

/** Says what was saved, and offers to take it back. Touching it keeps it there. */
export function UndoBar({ saved, onClose }: { saved: Saved; onClose: () => void }): ReactElement {
  const [touched, setTouched] = useState(false);
  return (
    <Snackbar
      open
      anchorOrigin={{ vertical: 'bottom', horizontal: 'center' }}
      autoHideDuration={touched ? null : SHOWN_MS}
      onClose={(_, cause) => cause === 'timeout' && onClose()}
      onClickCapture={() => setTouched(true)}
      sx={{ zIndex: 'drawer', width: { sm: 'max-content' }, maxWidth: { sm: '92vw' } }}
    >
      <Alert
        role="status"
        severity="success"
        variant="filled"
        sx={{ alignItems: 'center', fontSize: '1rem', boxShadow: 6, '& .MuiAlert-action': { pt: 0, gap: 1 } }}
        action={
          <>
            <UndoButton id={saved.entry_id} onDone={onClose} color="inherit" />
            <IconButton color="inherit" aria-label="お知らせを閉じる" onClick={onClose}>
              <CloseIcon />
            </IconButton>
          </>
        }
      >
        {saved.message}
      </Alert>
    </Snackbar>
  );
}
