import type { ReactElement } from 'react';
import type { ContractPartProps } from '@renderer/entities/change/change-drafts';
import { useMay } from '@renderer/entities/login/login';
import { HoldAlert } from '@renderer/entities/person/hold-alert';
import { useApi } from '@renderer/platform/queries';
import { Loaded } from '@renderer/ui/loaded';
import { getHolds } from '@shared/api/people/holds';

/** A death leaves head office to confirm who pays. */
export function DeathAlerts({ contract: { id, user, contractor } }: ContractPartProps): ReactElement {
  const isOffice = useMay(getHolds);
  const deceased = [user, contractor].find((person) => person?.died_on);
  const holds = useApi(getHolds, isOffice && deceased ? { id: deceased.id } : null, { quiet: true });
  return (
    <Loaded query={holds}>
      {({ data }) =>
        data.holds
          .filter(({ contract_id }) => contract_id === id)
          .map((hold) => <HoldAlert key={id} hold={hold} />)
      }
    </Loaded>
  );
}
