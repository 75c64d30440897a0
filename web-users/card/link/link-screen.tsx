import { Alert, Button, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { useParams, useSearchParams } from 'react-router-dom';
import { call } from '@renderer/platform/api';
import { messageOf } from '@renderer/platform/api-error';
import { refreshAll, useApi } from '@renderer/platform/queries';
import { LinkButton } from '@renderer/ui/links';
import { openLink, payByLink, type LinkedBill } from '@shared/api/collection/pay-links';
import { formatMonth } from '@shared/japanese/format';
import { present } from '@shared/kit/collections';
import { FAMILY_LOGIN } from '@shared/screens/family-screens';
import { AmountRow } from '../../personal/parts/rows';
import { CallUs } from '../../ui/call-us';
import { FamilyPage, Panel } from '../../ui/family-page';
import { Note } from '../../ui/note';
import { OFF_TO_STRIPE } from '../card-bill';
import { LinkDetails } from './link-details';
import { LinkOutcome } from './link-outcome';

const AUTOMATIC = (
  <Note>このご請求は、ご登録の口座またはカードから自動で引き落とします。お手続きはいりません。</Note>
);

/** One bill, for whoever holds its link. On the way back from the payment page, with `?checkout=`. */
export default function LinkScreen(): ReactElement {
  const { token = '' } = useParams();
  const [query] = useSearchParams();
  const checkout = query.get('checkout');
  const { data, error } = useApi(openLink, { token }, { fresh: true });
  const bill = data?.data;
  return (
    <FamilyPage operator={bill?.issuer} companyId={bill?.company_id}>
      {error && (
        <>
          <Alert severity="warning">{messageOf(error)}</Alert>
          <LinkButton variant="outlined" to={FAMILY_LOGIN}>
            マイページへ
          </LinkButton>
        </>
      )}
      {bill && !error && (
        <>
          {checkout === null ? (
            <Bill token={token} bill={bill} />
          ) : (
            <LinkOutcome token={token} checkout={checkout} simulation={query.has('simulation')} />
          )}
          <CallUs phone={bill.phone} />
        </>
      )}
    </FamilyPage>
  );
}

function Bill({ token, bill }: { token: string; bill: LinkedBill }): ReactElement {
  const { months, state, amount } = bill;
  if (state === 'void')
    return <Note>この請求書は取り消しました。新しい請求書が届いたときは、そちらでお支払いください。</Note>;
  const title = months
    .map((month) => (month === null ? '以前からの残り' : `${formatMonth(month)}分`))
    .join('、');
  return (
    <>
      <Panel title={title}>
        {state === 'settled' ? (
          <Note severity="success">このご請求で、お支払いいただく金額はありません。</Note>
        ) : (
          <>
            <AmountRow label="お支払いいただく金額" amount={amount} main />
            <Pay token={token} bill={bill} />
          </>
        )}
      </Panel>
      {months.some((month) => month !== null) && <LinkDetails token={token} />}
    </>
  );
}

function Pay({ token, bill }: { token: string; bill: LinkedBill }): ReactElement {
  const { amount, card_amount, automatic } = bill;
  const [failure, setFailure] = useState<string | null>(null);
  if (card_amount === 0)
    return automatic ? AUTOMATIC : <Typography>請求書に記載の方法でお支払いください。</Typography>;

  async function pay(): Promise<void> {
    try {
      location.assign(present((await call(payByLink, { token, amount: card_amount })).data.url));
    } catch (error) {
      setFailure(messageOf(error));
      refreshAll();
    }
  }

  return (
    <>
      {automatic && AUTOMATIC}
      {card_amount < amount && <AmountRow label="うち、カードで支払える金額" amount={card_amount} />}
      {failure && <Alert severity="error">{failure}</Alert>}
      <Button variant={automatic ? 'outlined' : 'contained'} onClick={() => void pay()}>
        {automatic ? '今すぐカードで支払う' : 'クレジットカードで支払う'}
      </Button>
      <Typography color="textSecondary">{OFF_TO_STRIPE}</Typography>
    </>
  );
}
