import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { useApi } from '@renderer/platform/queries';
import { Loaded } from '@renderer/ui/loaded';
import { getFamilyAccount } from '@shared/api/families/accounts';
import { familyPath } from '@shared/screens/family-screens';
import { BY_POSTER, StepPage } from '../entry/step-page';
import { UserForm } from '../entry/user-form';
import { ADDED_USER } from './adding';

export default function InputScreen(): ReactElement {
  const account = useApi(getFamilyAccount, {});
  const navigate = useNavigate();
  return (
    <StepPage
      stages={BY_POSTER}
      step="user"
      back={{ to: familyPath('users.contracts.create'), label: '戻る' }}
    >
      <Loaded query={account}>
        {({ data }) => (
          <UserForm
            keptAs={ADDED_USER}
            defaults={{ no_facility: true }}
            mobile={data.mobile}
            onChecked={() => navigate(familyPath('users.confirm'))}
          />
        )}
      </Loaded>
    </StepPage>
  );
}
