import type { ReactElement } from 'react';
import { getScheduleStatus } from '@shared/api/collection/reminder-schedule';
import { LetterFileState, QueueState } from '@shared/enums/arrears';
import { sum } from '@shared/kit/collections';
import { pathTo } from '@shared/screens/screens';
import { useApi } from '@renderer/platform/queries';
import { CountTile, Tile } from './tile';

/** Only what the schedule cannot do without a person. */
export function ReminderTiles(): ReactElement | null {
  const status = useApi(getScheduleStatus, {}, { quiet: true }).data?.data;
  if (!status) return null;
  const to = pathTo('unpaidinvoice', { tab: 'schedule' });
  if (status.restored)
    return <Tile urgent label="自動督促" value="停止中" note="バックアップから復元" to={to} />;
  const unconfirmed = sum(status.files, ({ state, count }) =>
    state === LetterFileState.unconfirmed ? count : 0,
  );
  return (
    <>
      {status.counts.to_print > 0 && (
        <CountTile label="印刷待ちの督促状" count={status.counts.to_print} to={to} />
      )}
      {status.stuck > 0 && (
        <CountTile
          label="止まっている督促"
          note="入金の取込・消込待ち、住所の不備"
          count={status.stuck}
          to={pathTo('unpaidinvoice', { tab: 'schedule', state: QueueState.kept })}
        />
      )}
      {unconfirmed > 0 && <CountTile label="出力が未確認の督促状" count={unconfirmed} to={to} />}
    </>
  );
}
