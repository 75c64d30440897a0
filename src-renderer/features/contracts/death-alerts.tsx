import { useState, type ReactElement } from 'react';
import { useChangeActions, type ContractPartProps } from '@renderer/entities/change/change-drafts';
import { useMay } from '@renderer/entities/login/login';
import { DeathDialog } from '@renderer/entities/person/death-dialog';
import { HoldAlert } from '@renderer/entities/person/hold-alert';
import { useApi } from '@renderer/platform/queries';
import { Loaded } from '@renderer/ui/loaded';
import { Notice } from '@renderer/ui/notice';
import { getHolds } from '@shared/api/deaths';
import { EndReason, ProcessStatus } from '@shared/enums/contracts';
import { later } from '@shared/japanese/calendar';
import { formatDate } from '@shared/japanese/format';

/** What a death leaves to do on a contract: record it, end the stay, and confirm who pays. */
export function DeathAlerts(props: ContractPartProps): ReactElement {
  const { id, user, contractor, start_on, end_on, end_reason, process_status } = props.contract;
  const actionsOf = useChangeActions(props);
  const isOffice = useMay(getHolds);
  const [recording, setRecording] = useState(false);
  const deceased = [user, contractor].find((person) => person?.died_on);
  const holds = useApi(getHolds, isOffice && deceased ? { id: deceased.id } : null, { quiet: true });
  const stands = process_status !== ProcessStatus.cancelled;

  return (
    <>
      <Loaded query={holds}>
        {({ data }) =>
          data.holds
            .filter(({ contract_id }) => contract_id === id)
            .map((hold) => <HoldAlert key={id} hold={hold} />)
        }
      </Loaded>
      {stands && user.died_on !== null && (end_on === null || end_on > later(start_on, user.died_on)) && (
        <Notice
          actions={actionsOf([
            '死亡日で終了',
            { kind: 'end', end_on: user.died_on, end_reason: EndReason.death },
          ])}
        >
          利用者は {formatDate(user.died_on)} に亡くなっていますが、その後も利用期間が続いています。
        </Notice>
      )}
      {stands && isOffice && end_reason === EndReason.death && user.died_on === null && (
        <Notice actions={[{ label: '死亡を記録', run: () => setRecording(true) }]}>
          終了理由が「死亡」です。利用者の死亡を記録するまで、口座振替・郵送・督促は保留されません。
        </Notice>
      )}
      {recording && <DeathDialog person={user} on={end_on} onClose={() => setRecording(false)} />}
    </>
  );
}
