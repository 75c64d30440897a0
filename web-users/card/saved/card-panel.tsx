import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useApi } from '@renderer/platform/queries';
import { LinkButton } from '@renderer/ui/links';
import { getOwnCard } from '@shared/api/collection/saved-cards';
import { cardName } from '@shared/rules/card-terms';
import { familyPath } from '@shared/screens/family-screens';
import { Panel } from '../../ui/family-page';

/** The way to the saved card, for someone who pays by card. With `untilSaved`, only while they have none. */
export function CardPanel({ untilSaved }: { untilSaved?: boolean }): ReactElement | null {
  const own = useApi(getOwnCard, {}, { quiet: true }).data?.data;
  if (!own || (own.card ? untilSaved : own.covers.length === 0)) return null;
  return (
    <Panel title="カードの自動決済">
      <Typography>
        {own.card
          ? `${cardName(own.card)}をご登録いただいています。`
          : 'カードを登録すると、毎月のお支払いの手続きがいらなくなります。ご登録は、あとからでもかまいません。'}
      </Typography>
      <LinkButton variant="outlined" to={familyPath('users.card')}>
        {own.card ? 'カードを変える・削除する' : 'カードを登録する'}
      </LinkButton>
    </Panel>
  );
}
