import { Alert, Button, Typography } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { call } from '@renderer/platform/api';
import { messageOf } from '@renderer/platform/api-error';
import { useApi } from '@renderer/platform/queries';
import { openLink, sendLinkCode } from '@shared/api/families/entry-links';
import { familyPath } from '@shared/screens/family-screens';
import { CallUs } from '../ui/call-us';
import { FamilyPage, Panel } from '../ui/family-page';
import { ClosedPage } from './closed-page';
import { forgetTyped, keep } from './kept';
import { useAdvance } from './use-entry';

/** Where an emergency admission's SMS leads. */
export function LinkStart({ token }: { token: string }): ReactElement | null {
  const link = useApi(openLink, { token }, { fresh: true });
  const advance = useAdvance();
  const start = useMutation({
    networkMode: 'always',
    async mutationFn(proved: boolean) {
      if (proved) return advance();
      const { data } = await call(sendLinkCode, { token });
      forgetTyped();
      keep('link', { token });
      await advance(familyPath('entry.auth.input', data));
    },
  });
  if (link.isError) return <ClosedPage query={link} />;
  if (!link.data) return null;

  const { company_id, operator, phone, ending, proved } = link.data.data;
  return (
    <FamilyPage operator={operator} companyId={company_id} title="お申込みの手続き">
      <Panel>
        {start.isError && <Alert severity="error">{messageOf(start.error)}</Alert>}
        <Typography>
          {proved ? (
            '入力の途中のお申込みがあります。'
          ) : (
            <>
              個人情報を守るため、はじめに携帯番号を確認します。末尾が <strong>{ending}</strong>{' '}
              の携帯電話に、6桁の確認コードをお送りします。お手続きは3分ほどで終わります。
            </>
          )}
        </Typography>
        <Button variant="contained" size="large" onClick={() => start.isPending || start.mutate(proved)}>
          {proved ? '続きから入力する' : '確認コードを受け取る'}
        </Button>
      </Panel>
      <CallUs phone={phone}>お心当たりのない方、お困りの方は、お電話ください。</CallUs>
    </FamilyPage>
  );
}
