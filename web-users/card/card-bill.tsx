import { Alert, Box, Button, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { call } from '@renderer/platform/api';
import { messageOf } from '@renderer/platform/api-error';
import { refreshAll, useApi } from '@renderer/platform/queries';
import { Loaded } from '@renderer/ui/loaded';
import { getCardBill, startCheckout } from '@shared/api/card';
import { present } from '@shared/collections';
import { formatYen } from '@shared/japanese/format';
import { Panel } from '../ui/family-page';

const ROW = {
  display: 'flex',
  flexWrap: 'wrap',
  justifyContent: 'space-between',
  alignItems: 'baseline',
  columnGap: 2,
} as const;

export function CardBill({ invoiceId: invoice_id }: { invoiceId: string | null }): ReactElement {
  const [failure, setFailure] = useState<string | null>(null);

  async function pay(amount: number): Promise<void> {
    try {
      location.assign(present((await call(startCheckout, { invoice_id, amount })).data.url));
    } catch (error) {
      setFailure(messageOf(error));
      refreshAll();
    }
  }

  return (
    <Loaded query={useApi(getCardBill, { invoice_id }, { fresh: true })}>
      {({ data: { items, amount, obstacle } }) =>
        obstacle !== null ? (
          <Alert severity="info">{obstacle}</Alert>
        ) : (
          <Panel title="お支払いの内容">
            {items.map(({ label, user_name, amount: part }, index) => (
              <Box key={index} sx={{ pb: 1.5, borderBottom: 1, borderColor: 'divider' }}>
                <Box sx={ROW}>
                  <span>{user_name}様</span>
                  <span>{formatYen(part)}</span>
                </Box>
                <Typography color="textSecondary">{label}</Typography>
              </Box>
            ))}
            <Box sx={{ ...ROW, fontWeight: 700 }}>
              合計（税込）
              <Box component="span" sx={{ fontSize: '1.5rem' }}>
                {formatYen(amount)}
              </Box>
            </Box>
            {failure && <Alert severity="error">{failure}</Alert>}
            <Button variant="contained" onClick={() => void pay(amount)}>
              カード番号の入力へ進む
            </Button>
            <Typography color="textSecondary">
              決済会社（Stripe）の画面へ移ります。カード番号を当社がお預かりすることはありません。お支払いの後は、お手元の払込票をお使いにならないでください。
            </Typography>
          </Panel>
        )
      }
    </Loaded>
  );
}
