import { Alert, Button, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { getPayerCard, removePayerCard } from '@shared/api/collection/saved-cards';
import { formatInstant, formatMonth } from '@shared/japanese/format';
import { cardName } from '@shared/rules/card-terms';
import { call } from '@renderer/platform/api';
import { useApi } from '@renderer/platform/queries';
import { confirmThen } from '@renderer/ui/confirm-then';

/** The saved card of whoever signs for a payer, with the consent to show a card company in a dispute. */
export function PayerCard({ id }: { id: number }): ReactElement | null {
  const card = useApi(getPayerCard, { id }, { quiet: true }).data?.data;
  if (!card) return null;
  const question = {
    title: 'カードを削除しますか？',
    body: `${card.holder} 様のすべての請求で、自動決済を取りやめます。登録し直せるのは、ご本人だけです。`,
    action: '削除する',
    destructive: true,
  };
  const remove = (
    <Button
      color="inherit"
      size="small"
      onClick={() => confirmThen(question, () => call(removePayerCard, { id }))}
    >
      カードを削除
    </Button>
  );
  return (
    <Alert severity="info" role="note" sx={{ mb: 2 }} action={remove}>
      <details>
        <summary>
          登録カード：{cardName(card)}、{formatMonth(card.expires)}まで（{card.holder} 様）
        </summary>
        <Typography variant="body2" sx={{ whiteSpace: 'pre-line', mt: 1 }}>
          {formatInstant(card.consented_at)} に次の内容で同意{card.authenticated && '（3Dセキュア認証済み）'}
          {`\n${card.consent}`}
        </Typography>
      </details>
    </Alert>
  );
}
