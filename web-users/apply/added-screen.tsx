import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { Navigate } from 'react-router-dom';
import { LinkButton } from '@renderer/ui/links';
import { Loaded } from '@renderer/ui/loaded';
import { familyPath } from '@shared/screens/family-screens';
import { useProgressQuery } from '../entry/use-entry';
import { FamilyPage, Panel } from '../ui/family-page';

export default function AddedScreen(): ReactElement {
  const query = useProgressQuery();
  return (
    <FamilyPage>
      <Loaded query={query}>
        {(progress) =>
          progress?.entry.proved && progress.user ? (
            <Panel>
              <Typography>
                {progress.user.name}{' '}
                様を追加しました。お申込みは、まだ終わっていません。続けて、ご利用先とプランをお選びください。
              </Typography>
              <LinkButton
                variant="contained"
                size="large"
                to={familyPath('users.contracts.create', { user: progress.user.id })}
              >
                ご利用先を選ぶ
              </LinkButton>
            </Panel>
          ) : (
            <Navigate to={familyPath('users.contracts.create')} replace />
          )
        }
      </Loaded>
    </FamilyPage>
  );
}
