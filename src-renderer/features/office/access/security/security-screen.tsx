import { Alert } from '@mui/material';
import type { ReactElement } from 'react';
import { useUser } from '@renderer/entities/login/login';
import { useApi } from '@renderer/platform/queries';
import { LoadedPage } from '@renderer/ui/loaded';
import { Page } from '@renderer/ui/page';
import { getSecurity } from '@shared/api/office/account-security';
import { LoginsSection } from './logins-section';
import { PasswordSection } from './password-section';
import { TotpSection } from './totp-section';

export default function SecurityScreen(): ReactElement {
  const { must_set_up_totp } = useUser();
  return (
    <LoadedPage query={useApi(getSecurity, {})}>
      {({ data }) => (
        <Page title="パスワード変更" narrow>
          {must_set_up_totp && (
            <Alert severity="warning">
              2段階認証が必須です。下の「2段階認証」を設定すると、ほかの画面を使えます。
            </Alert>
          )}
          <PasswordSection login={data.login} />
          <TotpSection security={data} />
          <LoginsSection logins={data.logins} />
        </Page>
      )}
    </LoadedPage>
  );
}
