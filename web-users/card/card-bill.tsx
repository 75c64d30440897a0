import { Alert, Button, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { call } from '@renderer/platform/api';
import { messageOf } from '@renderer/platform/api-error';
import { refreshAll, useApi } from '@renderer/platform/queries';
import { Loaded } from '@renderer/ui/loaded';
import { getCardBill, startCheckout } from '@shared/api/collection/card';
import { present } from '@shared/kit/collections';
import { AmountRow, Rows } from '../personal/parts/rows';
import { Panel } from '../ui/family-page';

export const OFF_TO_STRIPE =
  '決済会社（Stripe）の画面へ移ります。カード番号を当社がお預かりすることはありません。お支払いの後は、お手元の払込票をお使いにならないでください。';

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
            <Rows>
              {items.map(({ label, user_name, amount: part }, index) => (
                <AmountRow key={index} label={`${user_name} 様`} amount={part} note={label} />
              ))}
              <AmountRow label="合計（税込）" amount={amount} main />
            </Rows>
            {failure && <Alert severity="error">{failure}</Alert>}
            <Button variant="contained" onClick={() => void pay(amount)}>
              カード番号の入力へ進む
            </Button>
            <Typography color="textSecondary">{OFF_TO_STRIPE}</Typography>
          </Panel>
        )
      }
    </Loaded>
  );
}
