import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useSearchParams } from 'react-router-dom';
import { EntryCodeBox } from '@renderer/entities/customer/entry-code-box';
import { useApi } from '@renderer/platform/queries';
import { LinkButton } from '@renderer/ui/links';
import { Loaded } from '@renderer/ui/loaded';
import { getKnown } from '@shared/api/families/entry';
import { familyPath } from '@shared/screens/family-screens';
import { HOME } from '../ui/back';
import { FamilyPage, Panel } from '../ui/family-page';
import { Correction } from './correction';

export default function CreateScreen(): ReactElement {
  const [query] = useSearchParams();
  const returned = query.get('correct');
  return returned === null ? (
    <NewApplication userId={Number(query.get('user'))} />
  ) : (
    <Correction id={returned} />
  );
}

/** Asks for whom, and then where. */
function NewApplication({ userId }: { userId: number }): ReactElement {
  const known = useApi(getKnown, {});
  const user = known.data?.data.users.find(({ id }) => id === userId);
  const back = user ? { to: familyPath('users.contracts.create'), label: 'ご利用者を選び直す' } : HOME;
  return (
    <FamilyPage back={back}>
      <Loaded query={known}>
        {({ data: { users, customers } }) =>
          user ? (
            <>
              {customers.length > 0 && (
                <Panel title={`${user.name} 様は、どちらでご利用になりますか`}>
                  {customers.map(({ id, name }) => (
                    <LinkButton
                      key={id}
                      variant="outlined"
                      to={familyPath('entry.customer.index', { userId, customerId: id })}
                    >
                      {name}
                    </LinkButton>
                  ))}
                </Panel>
              )}
              <Panel title="はじめての病院・施設のとき">
                <Typography>ポスターのQRコードを読み取るか、申込コードを入力してください。</Typography>
                <EntryCodeBox />
              </Panel>
            </>
          ) : (
            <Panel title="どなたがご利用になりますか">
              {users.map(({ id, name }, index) => (
                <LinkButton
                  key={id}
                  variant="outlined"
                  to={familyPath('users.contracts.create', { user: id })}
                >
                  {index === users.length - 1 ? `ご自身（${name} 様）` : `${name} 様`}
                </LinkButton>
              ))}
              <LinkButton variant="outlined" to={familyPath('users.input')}>
                ほかの方を追加する
              </LinkButton>
            </Panel>
          )
        }
      </Loaded>
    </FamilyPage>
  );
}
