import {
  Button,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  Paper,
  Portal,
  Stack,
  Typography,
} from '@mui/material';
import { useEffect, type ReactElement } from 'react';
import { Outlet, useMatch, useNavigate } from 'react-router-dom';
import { create } from 'zustand';
import { olderSide, VERSION } from '@shared/protocol/version';
import { useConnection } from '../platform/connection';
import { useSession } from '../platform/session';
import { SERVER_SCREEN, useDesktopState } from './bridge';
import { checkForUpdate, RestartButton, updateText } from './update-status';

const MISMATCH = {
  app: { title: 'アプリの更新が必要です', advice: 'このアプリは古いため、更新するまで使えません。' },
  server: {
    title: 'サーバーの更新が必要です',
    advice: 'サーバーがこのアプリより古いため、使えません。システム管理者に連絡してください。',
  },
};

/** `putOff` is the version whose offer was answered with あとで. */
const useNotice = create<{ open: boolean; putOff: string | null }>(() => ({ open: false, putOff: null }));
const setOpen = (open: boolean): void => useNotice.setState({ open });

export function showUpdate(): void {
  setOpen(true);
  checkForUpdate();
}

function useOlderSide(): 'app' | 'server' | null {
  const { serverVersion } = useDesktopState();
  return serverVersion === null ? null : olderSide(VERSION, serverVersion);
}

/** Round every screen. What it says lies over the page, so that what was typed stays. */
export function VersionFrame(): ReactElement {
  const older = useOlderSide();
  const isChoosingServer = useMatch(SERVER_SCREEN) !== null;
  const { open } = useNotice();

  useEffect(() => {
    const cause = older && `${MISMATCH[older].title}。それまでは、読み込みも保存もできません。`;
    useConnection.setState({ cause });
  }, [older]);
  useEffect(() => setOpen(older !== null && !isChoosingServer), [older, isChoosingServer]);

  return (
    <>
      <Outlet />
      {open ? <VersionDialog /> : <UpdateOffer />}
    </>
  );
}

function VersionDialog(): ReactElement {
  const { serverVersion, serverIsPreset, update } = useDesktopState();
  const older = useOlderSide();
  const navigate = useNavigate();
  // Someone who is signed in may have typing to copy out. Anyone else has nothing behind it but a login form.
  const canClose = useSession(({ user }) => user !== null) || older === null;
  const isBusy = update.stage === 'checking' || update.stage === 'downloading';
  const canUpdate = older !== 'server' && update.stage !== 'off';

  function chooseServer(): void {
    setOpen(false);
    void navigate(SERVER_SCREEN);
  }

  return (
    <Dialog open fullWidth onClose={() => setOpen(!canClose)} aria-labelledby="version-title">
      <DialogTitle id="version-title">{older ? MISMATCH[older].title : 'アプリの更新'}</DialogTitle>
      <DialogContent>
        <Stack spacing={1.5}>
          {older && <Typography>{MISMATCH[older].advice}</Typography>}
          {older && canClose && (
            <Typography>入力中の内容は保存できません。この案内を閉じて控えてください。</Typography>
          )}
          {older !== 'server' && <Typography role="status">{updateText(update, older === 'app')}</Typography>}
          <Typography color="textSecondary">
            アプリ {VERSION}
            {serverVersion !== null && ` ／ サーバー ${serverVersion}`}
          </Typography>
        </Stack>
      </DialogContent>
      <DialogActions sx={{ px: 3, pb: 2 }}>
        {older && !serverIsPreset && <Button onClick={chooseServer}>接続先の設定</Button>}
        {canClose && <Button onClick={() => setOpen(false)}>閉じる</Button>}
        {canUpdate && update.stage === 'ready' && <RestartButton />}
        {canUpdate && update.stage !== 'ready' && (
          <Button variant="outlined" disabled={isBusy} onClick={checkForUpdate}>
            もう一度確認
          </Button>
        )}
      </DialogActions>
    </Dialog>
  );
}

/** It takes no focus, so a key meant for a form cannot answer it. */
function UpdateOffer(): ReactElement | null {
  const { update } = useDesktopState();
  const { putOff } = useNotice();
  if (update.stage !== 'ready' || update.version === putOff) return null;
  return (
    <Portal>
      <Paper
        role="status"
        elevation={6}
        // At the left, because save buttons are at the right.
        sx={{ position: 'fixed', left: 16, bottom: 16, zIndex: 'snackbar', p: 2 }}
      >
        <Typography gutterBottom>{updateText(update, false)}</Typography>
        <Stack direction="row" spacing={1}>
          <RestartButton />
          <Button onClick={() => useNotice.setState({ putOff: update.version })}>あとで</Button>
        </Stack>
      </Paper>
    </Portal>
  );
}
