import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import type { UpdateState } from '@shared/protocol/ipc';
import { useActivity } from '../platform/activity';
import { toastError } from '../ui/toast';
import { bridge } from './bridge';

/** `isNeeded` when the server no longer accepts this app. */
export function updateText({ stage, version }: UpdateState, isNeeded: boolean): string {
  const name = `バージョン ${version ?? ''}`;
  switch (stage) {
    case 'off':
      return 'このアプリは自動では更新されません。新しいアプリは、システム管理者から受け取ってください。';
    case 'checking':
      return '更新を確認しています…';
    case 'downloading':
      return `${name} をダウンロードしています…`;
    case 'ready':
      return `${name} に更新できます。`;
    case 'damaged':
      return '更新ファイルが壊れていたため、使わずに削除しました。続くときは、システム管理者に連絡してください。';
    case 'failed':
      return '更新を取得できませんでした。通信状況を確かめて、もう一度お試しください。';
    case 'none':
    case 'held':
      if (isNeeded) return 'サーバーに合うアプリが配布されていません。システム管理者に連絡してください。';
      return stage === 'none'
        ? 'お使いのアプリは最新です。'
        : `${name} には、サーバーが対応してから更新します。`;
  }
}

export function RestartButton(): ReactElement {
  // A restart would cut off a close or an import.
  const isBusy = useActivity(({ pending }) => pending > 0);
  return (
    <Button
      variant="contained"
      disabled={isBusy}
      onClick={() => void bridge.restartToUpdate().catch(toastError)}
    >
      再起動して更新
    </Button>
  );
}

export function checkForUpdate(): void {
  bridge.checkForUpdate().catch(toastError);
}
