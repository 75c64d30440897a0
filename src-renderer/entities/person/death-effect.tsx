import { Box, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { previewDeath } from '@shared/api/stays/deaths';
import type { IsoDate } from '@shared/japanese/calendar';
import { messageOf } from '../../platform/api-error';
import { useApi } from '../../platform/queries';
import { EffectPanel, EffectView } from '../change/effect-view';

/** What a date of death, or null for its withdrawal, does to a person's stays. It waits while that is undefined. */
export function DeathEffect({
  id,
  died_on,
}: {
  id: number;
  died_on: IsoDate | null | undefined;
}): ReactElement {
  const preview = useApi(previewDeath, died_on === undefined ? null : { id, died_on }, { quiet: true });
  const stays = preview.data?.data;
  return (
    <EffectPanel>
      {stays?.map(({ contract_no, effect }) => (
        <Box key={contract_no} sx={{ mb: 1 }}>
          <Typography variant="body2" sx={{ fontWeight: 700 }}>
            契約 {contract_no}
          </Typography>
          <EffectView effect={effect} />
        </Box>
      ))}
      {!stays?.length && (
        <Typography variant="body2" color={preview.isError ? 'error' : 'textSecondary'}>
          {preview.isError
            ? messageOf(preview.error)
            : stays
              ? '利用期間の変わる契約はありません。'
              : '契約と請求額への影響を、ここに表示します。'}
        </Typography>
      )}
    </EffectPanel>
  );
}
