import { Button, Dialog, DialogActions, DialogContent, DialogTitle } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { create } from 'zustand';
import { whenLoginEnds } from '../platform/session';

interface Question {
  title: string;
  /** What will happen. */
  body: ReactNode;
  /** The verb on the button. */
  action: string;
  destructive?: boolean;
  /** For a body with a table. */
  wide?: boolean;
}

const useQuestion = create<{ asked: (Question & { answer: (yes: boolean) => void }) | null }>(() => ({
  asked: null,
}));

const withdraw = (): void => useQuestion.getState().asked?.answer(false);
whenLoginEnds(withdraw);

export function confirm(question: Question): Promise<boolean> {
  withdraw();
  return new Promise((resolve) => {
    function answer(yes: boolean): void {
      useQuestion.setState({ asked: null });
      resolve(yes);
    }
    useQuestion.setState({ asked: { ...question, answer } });
  });
}

export function ConfirmHost(): ReactElement | null {
  const { asked } = useQuestion();
  if (!asked) return null;
  return (
    <Dialog
      open
      role="alertdialog"
      maxWidth={asked.wide ? 'sm' : 'xs'}
      fullWidth
      onClose={() => asked.answer(false)}
    >
      <DialogTitle>{asked.title}</DialogTitle>
      <DialogContent sx={{ typography: 'body2' }}>{asked.body}</DialogContent>
      <DialogActions sx={{ px: 3, pb: 2 }}>
        <Button autoFocus onClick={() => asked.answer(false)}>
          キャンセル
        </Button>
        <Button
          variant="contained"
          color={asked.destructive ? 'error' : 'primary'}
          onClick={() => asked.answer(true)}
        >
          {asked.action}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
