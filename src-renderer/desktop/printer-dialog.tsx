import {
  Alert,
  Button,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  LinearProgress,
  Stack,
} from '@mui/material';
import { useEffect, useState, type ReactElement, type SyntheticEvent } from 'react';
import { Outlet, useLocation } from 'react-router-dom';
import { create } from 'zustand';
import type { Printer, Printers } from '@shared/protocol/ipc';
import { messageOf } from '../platform/api-error';
import { whenLoginEnds } from '../platform/session';
import { Select } from '../ui/select';
import { bridge } from './bridge';

/** Gives a problem, which keeps the dialog open for another try, or null. */
type Work = (printer: Printer) => Promise<string | null>;

interface Question extends Printers {
  subject: string;
  work: Work | undefined;
  answer: (printer: Printer | null) => void;
}

const useQuestion = create<{ asked: Question | null }>(() => ({ asked: null }));
const withdraw = (): void => useQuestion.getState().asked?.answer(null);
whenLoginEnds(withdraw);

/** Null when the person cancels. */
export async function askForPrinter(subject: string, work?: Work): Promise<Printer | null> {
  const printers = await bridge.listPrinters();
  // A double click asks once.
  if (useQuestion.getState().asked) return null;
  return new Promise((resolve) => {
    function answer(printer: Printer | null): void {
      useQuestion.setState({ asked: null });
      resolve(printer);
    }
    useQuestion.setState({ asked: { ...printers, subject, work, answer } });
  });
}

/** Round every screen, since any of them may print. */
export function PrinterFrame(): ReactElement {
  const { asked } = useQuestion();
  // Back leaves the screen that asked.
  const { key } = useLocation();
  useEffect(() => withdraw, [key]);
  return (
    <>
      <Outlet />
      {asked && <PrinterDialog {...asked} />}
    </>
  );
}

function PrinterDialog({ printers, remembered, subject, work, answer }: Question): ReactElement {
  // Never another printer unasked: it may stand on another floor, or be a fax.
  const [name, setName] = useState(remembered ?? (printers.length === 1 ? printers[0]?.name : undefined));
  const [problem, setProblem] = useState<string | null>(null);
  const [isBusy, setBusy] = useState(false);
  const chosen = printers.find((each) => each.name === name);
  const trouble =
    printers.length === 0
      ? 'プリンターが見つかりません。このパソコンにプリンターを追加するか、PDFを保存してください。'
      : !chosen && name
        ? `前回のプリンター「${name}」が見つかりません。`
        : problem;

  async function submit(event: SyntheticEvent): Promise<void> {
    event.preventDefault();
    if (!chosen || isBusy) return;
    setProblem(null);
    setBusy(true);
    const found = (await work?.(chosen).catch(messageOf)) ?? null;
    setBusy(false);
    setProblem(found);
    if (found === null) answer(chosen);
  }

  return (
    <Dialog open fullWidth maxWidth="xs" onClose={() => isBusy || answer(null)}>
      <form onSubmit={(event) => void submit(event)}>
        <DialogTitle>印刷</DialogTitle>
        <DialogContent sx={{ pt: 0 }}>
          <Stack spacing={2.5} sx={{ typography: 'body2' }}>
            <div>{subject}</div>
            {printers.length > 0 && (
              <Select
                label="プリンター"
                helperText="A4・片面・原寸（100%）で印刷します"
                autoFocus={!chosen}
                blank={chosen ? undefined : '選択してください'}
                value={chosen?.name ?? ''}
                options={printers.map((each) => ({ value: each.name, label: each.label }))}
                onChange={({ target }) => setName(target.value)}
              />
            )}
            {trouble && <Alert severity="error">{trouble}</Alert>}
            {isBusy && <LinearProgress aria-label="プリンターへ送っています" />}
          </Stack>
        </DialogContent>
        <DialogActions sx={{ px: 3, pb: 2 }}>
          <Button disabled={isBusy} onClick={() => answer(null)}>
            キャンセル
          </Button>
          <Button type="submit" variant="contained" autoFocus={Boolean(chosen)} disabled={!chosen}>
            印刷する
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
