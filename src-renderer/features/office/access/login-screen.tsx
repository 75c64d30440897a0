import { useState, type ReactElement } from 'react';
import { useMatches, useNavigate } from 'react-router-dom';
import { beginSession } from '@renderer/entities/login/login';
import { PublicPage } from '@renderer/ui/public-page';
import { ServerNote } from '@renderer/ui/server-note';
import type { AuthUser } from '@shared/api/office/access';
import { LoginType } from '@shared/enums/roles';
import { pathTo, PERSONAL_PAGE, screens } from '@shared/screens/screens';
import { CodeStep, CompanyStep, PasswordStep, type Credentials, type LoginAnswer } from './login-steps';
import { useWantedPath } from '@renderer/entities/login/wanted-path';
import { LegalLinks } from '@renderer/ui/legal-links';

export default function LoginScreen(): ReactElement {
  const name = useMatches().at(-1)?.id;
  const type = LoginType.options.find(({ value }) => name === `login.${value}`)?.value ?? LoginType.company;
  return (
    <PublicPage title={screens[`login.${type}`].title ?? ''}>
      <Steps key={type} type={type} />
      {type === LoginType.user && <LegalLinks />}
      <ServerNote />
    </PublicPage>
  );
}

function Steps({ type }: { type: LoginType }): ReactElement {
  const navigate = useNavigate();
  const wanted = useWantedPath();
  /** Set once the password is right but is not enough. */
  const [passed, setPassed] = useState<{
    credentials: Credentials;
    companies?: LoginAnswer['companies'];
  } | null>(null);

  async function enter(user: AuthUser): Promise<void> {
    await beginSession(user);
    await navigate(wanted ?? (type === LoginType.user ? PERSONAL_PAGE : pathTo('dashboard')), {
      replace: true,
    });
  }

  if (passed?.companies)
    return <CompanyStep credentials={passed.credentials} companies={passed.companies} onSignedIn={enter} />;
  if (passed)
    return <CodeStep credentials={passed.credentials} onSignedIn={enter} onBack={() => setPassed(null)} />;
  return (
    <PasswordStep
      type={type}
      onNeedsCode={(credentials) => setPassed({ credentials })}
      onAccepted={async ({ data, companies }, credentials) => {
        if (companies.length > 1) setPassed({ credentials, companies });
        else await enter(data);
      }}
    />
  );
}
