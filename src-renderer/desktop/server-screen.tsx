import { Button, Stack, TextField, Typography } from '@mui/material';
import { useState, type ReactElement, type SyntheticEvent } from 'react';
import { pathTo } from '@shared/screens/screens';
import { underOverlay } from '../platform/activity';
import { keepImeKeys } from '../ui/ime';
import { LinkButton } from '../ui/links';
import { PublicPage } from '../ui/public-page';
import { toastError } from '../ui/toast';
import { bridge, desktopState, loadState } from './bridge';

export function ServerScreen(): ReactElement {
  const { server, serverIsPreset } = desktopState();
  return (
    <PublicPage title="接続先の設定">
      {serverIsPreset ? (
        <Typography sx={{ overflowWrap: 'anywhere' }}>
          接続先は {server} です。システム管理者が指定しているため、ここでは変更できません。
        </Typography>
      ) : (
        <ServerForm current={server} />
      )}
      {server !== null && <LinkButton to={pathTo('dashboard')}>戻る</LinkButton>}
    </PublicPage>
  );
}

function ServerForm({ current }: { current: string | null }): ReactElement {
  const [address, setAddress] = useState(current ?? '');
  const [problem, setProblem] = useState<string | null>(null);

  async function connect(): Promise<void> {
    const outcome = await underOverlay(bridge.changeServer(address));
    setProblem(outcome.problem);
    if (outcome.problem !== null) return;
    if ((await loadState()).server !== current) {
      localStorage.clear();
      sessionStorage.clear();
    }
    // A new page, so that nothing read from the last server stays in memory.
    location.replace(pathTo('dashboard'));
  }

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    connect().catch(toastError);
  }

  return (
    <Stack component="form" noValidate spacing={2.5} onSubmit={submit} onKeyDownCapture={keepImeKeys}>
      <Typography>
        {current === null
          ? 'システム管理者から案内された、Hiyori のアドレスを入力してください。'
          : '接続先を変えるとログアウトします。新しい接続先で、もう一度ログインしてください。'}
      </Typography>
      <TextField
        label="サーバーのアドレス"
        autoFocus
        value={address}
        onChange={({ target }) => setAddress(target.value)}
        error={problem !== null}
        helperText={problem ?? '例：https://hiyori.example.jp'}
        slotProps={{ htmlInput: { inputMode: 'url' }, formHelperText: { 'aria-live': 'polite' } }}
      />
      <Button type="submit" variant="contained">
        確認して接続
      </Button>
    </Stack>
  );
}
