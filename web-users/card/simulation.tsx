import { Alert, Button } from '@mui/material';
import type { ReactElement } from 'react';
import { refreshAll } from '@renderer/platform/queries';
import { LinkButton } from '@renderer/ui/links';
import { toastError } from '@renderer/ui/toast';
import { Panel } from '../ui/family-page';

interface SimulationProps {
  action: string;
  simulate: () => Promise<unknown>;
  back: string;
}

/** Stands in for Stripe's page in the demo. */
export function Simulation({ action, simulate, back }: SimulationProps): ReactElement {
  return (
    <Panel title="カード決済のシミュレーション">
      <Alert severity="warning">
        これはデモ用の画面です。カード番号は入力せず、実際の請求も発生しません。
      </Alert>
      <Button variant="contained" onClick={() => void simulate().then(refreshAll, toastError)}>
        {action}
      </Button>
      <LinkButton to={back}>やめて戻る</LinkButton>
    </Panel>
  );
}
