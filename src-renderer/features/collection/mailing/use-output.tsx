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
import { useEffect, useId, useRef, useState, type ReactElement, type ReactNode } from 'react';
import type { PrintFile } from '@shared/api/collection/mailing';
import { platform, type Destination } from '@renderer/platform/platform';
import { refreshAll } from '@renderer/platform/queries';
import { unsavedForms } from '@renderer/ui/form/unsaved';
import { toast, toastError } from '@renderer/ui/toast';
import { outputFile } from './output-file';

const DONE = { 印刷: 'プリンターへ送りました', 保存: '保存しました' };
type Verb = keyof typeof DONE;

export type Output = (files: PrintFile[], verb: Verb, choose: () => Promise<Destination | null>) => void;

interface Run {
  files: PrintFile[];
  verb: Verb;
  destination: string;
  /** How many of the files have gone. */
  passed: number;
  /** Some went where nothing says whether they arrived. */
  isUnsure: boolean;
  stage: 'working' | 'stopping' | 'over';
  problem: string | null;
}

/** Puts files out one after another, under a dialog of progress. Render the second value. */
export function useOutput(): [Output, ReactNode] {
  const [run, setRun] = useState<Run | null>(null);
  const running = useRef<AbortController | null>(null);
  const id = useId();
  useEffect(
    () => () => {
      if (unsavedForms.has(id))
        toast('画面を離れたため、請求書の出力を止めました。続きから再開できます。', 'warning');
      running.current?.abort();
    },
    [id],
  );
  const update = (changes: Partial<Run>): void => setRun((now) => now && { ...now, ...changes });

  async function work(files: PrintFile[], verb: Verb, to: Destination, stop: AbortSignal): Promise<void> {
    setRun({
      files,
      verb,
      destination: to.name,
      passed: 0,
      isUnsure: false,
      stage: 'working',
      problem: null,
    });
    let problem: string | null = null;
    let passed = 0;
    for (const file of files) {
      if (stop.aborted) break;
      const delivery = await outputFile(file, to);
      if (delivery.problem !== null) problem = `No.${file.number}: ${delivery.problem}`;
      if (problem !== null || delivery.result === 'none') break;
      if (files.length === 1 && delivery.result === 'done') toast(`No.${file.number}を${DONE[verb]}。`);
      update({ passed: ++passed, ...(delivery.result === 'unknown' && { isUnsure: true }) });
    }
    // One file has its toast, or the question of whether it came out.
    if (files.length === 1 && problem === null) {
      setRun(null);
      return;
    }
    update({ stage: 'over', problem });
    platform().notify(
      `請求書の${verb}が${passed === files.length ? '終わりました' : '止まりました'}`,
      problem ?? '',
    );
  }

  const output: Output = (files, verb, choose) => {
    if (running.current) return;
    const { signal } = (running.current = new AbortController());
    choose()
      .then(async (destination) => {
        if (!destination) return;
        // Closing, reloading and restarting for an update then ask first.
        unsavedForms.add(id);
        await work(files, verb, destination, signal);
        refreshAll();
      })
      .catch(toastError)
      .finally(() => {
        unsavedForms.delete(id);
        running.current = null;
      });
  };

  function stop(): void {
    running.current?.abort();
    update({ stage: 'stopping' });
  }

  return [output, run && <RunDialog run={run} onStop={stop} onClose={() => setRun(null)} />];
}

function RunDialog({
  run: { files, verb, destination, passed, isUnsure, stage, problem },
  onStop,
  onClose,
}: {
  run: Run;
  onStop: () => void;
  onClose: () => void;
}): ReactElement {
  const isOver = stage === 'over';
  const left = files.length - passed;
  return (
    <Dialog open fullWidth maxWidth="xs" onClose={() => isOver && onClose()}>
      <DialogTitle>請求書の{verb}</DialogTitle>
      <DialogContent>
        <Stack spacing={1.5} sx={{ typography: 'body2' }}>
          <div>出力先: {destination}</div>
          <LinearProgress
            role={isOver ? 'meter' : 'progressbar'}
            aria-label={`${verb}の進み具合`}
            variant="determinate"
            value={(100 * passed) / files.length}
            sx={{ height: 8, borderRadius: 1 }}
          />
          <div role="status">
            {!isOver && left > 0 && <div>{`No.${files[passed]?.number}を${verb}しています…`}</div>}
            {files.length > 1 && <div>{`ファイル ${files.length}個のうち ${passed}個が完了`}</div>}
            {stage === 'stopping' && <div>このファイルが済んだら止めます。</div>}
          </div>
          {problem !== null && <Alert severity="error">{problem}</Alert>}
          {isOver && problem === null && (
            <Alert severity={left > 0 || isUnsure ? 'info' : 'success'}>
              {left > 0 && `中止しました。残りの${left}個は、続きから${verb}できます。`}
              {left === 0 && !isUnsure && `すべて${DONE[verb]}。`}
              {isUnsure && `${verb}できたかどうかを確かめて、この後の画面で答えてください。`}
            </Alert>
          )}
        </Stack>
      </DialogContent>
      <DialogActions sx={{ px: 3, pb: 2 }}>
        {isOver && (
          <Button autoFocus variant="contained" onClick={onClose}>
            閉じる
          </Button>
        )}
        {!isOver && files.length > 1 && (
          <Button disabled={stage === 'stopping' || left <= 1} onClick={onStop}>
            中止
          </Button>
        )}
      </DialogActions>
    </Dialog>
  );
}
