import { Alert, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { platform } from '../platform/platform';
import { TextLink } from './links';

/** Says where a password is about to go, in a window that has no address bar. */
export function ServerNote(): ReactElement | null {
  const server = platform().server();
  if (!server) return null;
  return (
    <>
      {!server.remembersLogin && (
        <Alert severity="info" role="note">
          資格情報の保管場所（キーチェーン）を使えないため、ログインを記憶できません。起動のたびにログインしてください。
        </Alert>
      )}
      <Typography color="textSecondary" sx={{ overflowWrap: 'anywhere' }}>
        接続先：
        <TextLink to={server.settingsPath} underline="always">
          {server.address}
        </TextLink>
      </Typography>
    </>
  );
}
