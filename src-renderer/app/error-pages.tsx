import { Button, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { PublicPage } from '../ui/public-page';
import { ServerNote } from '../ui/server-note';

/** Also what a tab shows when the server was upgraded and its old chunks are gone. */
export function CrashPage({
  cause = '画面の読み込み中に問題が起きました。',
}: {
  cause?: string;
}): ReactElement {
  return (
    <PublicPage title="画面を表示できません">
      <Typography>{cause}</Typography>
      <Button variant="contained" size="large" onClick={() => location.reload()}>
        読み込み直す
      </Button>
      <ServerNote />
    </PublicPage>
  );
}
