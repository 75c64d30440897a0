import type { ReactElement } from 'react';
import { whyUnavailable } from '@renderer/entities/contract/edit-targets';
import { useUser } from '@renderer/entities/login/login';
import { PersonDialog } from '@renderer/entities/person/person-dialog';
import { useUrlParams } from '@renderer/ui/url-params';
import type { Contract } from '@shared/api/stays/contracts';
import { ChangeDialog } from '@renderer/entities/change/change-dialog';
import { ContractorDialog } from './contractor-dialog';

const DIALOGS = ['user', 'contractor', 'contractEdit', 'changeContractor'] as const;

/** Opens what the side menu asked for. It asks through the address, so its items work from any contract page. */
export function EditDialogs({ contract }: { contract: Contract }): ReactElement | null {
  const [params, change] = useUrlParams();
  const { role } = useUser();
  const target = DIALOGS.find((name) => name === params.get('edit'));
  if (target === undefined || whyUnavailable(target, contract, role)) return null;
  const onClose = (): void => change({ edit: null });

  switch (target) {
    case 'user':
      return <PersonDialog title="利用者情報編集" person={contract.user} onClose={onClose} />;
    case 'contractor':
      return (
        contract.contractor && (
          <PersonDialog title="契約者情報編集" person={contract.contractor} onClose={onClose} />
        )
      );
    case 'contractEdit':
      return (
        <ChangeDialog
          contract={contract}
          draft={{ kind: 'rewrite', details: contract.details }}
          onClose={onClose}
        />
      );
    case 'changeContractor':
      return <ContractorDialog contract={contract} onClose={onClose} />;
  }
}
