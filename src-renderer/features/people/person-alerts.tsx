import { useState, type ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { ChangeDialog } from '@renderer/entities/change/change-dialog';
import { HoldAlert } from '@renderer/entities/person/hold-alert';
import { useApi } from '@renderer/platform/queries';
import { Loaded } from '@renderer/ui/loaded';
import { Notice } from '@renderer/ui/notice';
import { getContract } from '@shared/api/contracts';
import { getHolds } from '@shared/api/deaths';
import type { PersonFile } from '@shared/api/people';
import { EndReason, ProcessStatus } from '@shared/enums/contracts';
import { later, type IsoDate } from '@shared/japanese/calendar';
import { pathTo } from '@shared/screens';

/** What head office has yet to do about a person. */
export function PersonAlerts({ person }: { person: PersonFile }): ReactElement {
  const navigate = useNavigate();
  const { id, died_on, office } = person;
  const holds = useApi(getHolds, { id }, { quiet: true });
  return (
    <>
      <Loaded query={holds}>
        {({ data }) => data.holds.map((hold) => <HoldAlert key={hold.contract_id} hold={hold} />)}
      </Loaded>
      {died_on !== null && <StaysToEnd person={person} diedOn={died_on} />}
      {office && office.duplicates > 0 && (
        <Notice
          severity="info"
          actions={[
            { label: '候補を見る', run: () => void navigate(pathTo('collateCandidates', { person_id: id })) },
          ]}
        >
          同じ方かもしれない登録が {office.duplicates}件あります。
        </Notice>
      )}
    </>
  );
}

function StaysToEnd({ person, diedOn }: { person: PersonFile; diedOn: IsoDate }): ReactElement {
  const [ending, setEnding] = useState<number | null>(null);
  const contract = useApi(getContract, ending === null ? null : { id: ending });
  const running = person.contracts.filter(
    ({ user_id, process_status, start_on, end_on }) =>
      user_id === person.id &&
      process_status !== ProcessStatus.cancelled &&
      (end_on === null || end_on > later(start_on, diedOn)),
  );
  return (
    <>
      {running.map(({ id, contract_no, customer_name }) => (
        <Notice key={id} actions={[{ label: '死亡日で終了', run: () => setEnding(id) }]}>
          契約 {contract_no}（{customer_name}）の利用期間が、死亡日の後も続いています。
        </Notice>
      ))}
      <Loaded query={contract}>
        {({ data }) => (
          <ChangeDialog
            contract={data}
            draft={{ kind: 'end', end_on: diedOn, end_reason: EndReason.death }}
            onClose={() => setEnding(null)}
          />
        )}
      </Loaded>
    </>
  );
}
