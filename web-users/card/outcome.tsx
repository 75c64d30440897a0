import { Alert, Button, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { call } from '@renderer/platform/api';
import { refreshAll, useApi } from '@renderer/platform/queries';
import { LinkButton } from '@renderer/ui/links';
import { Loaded } from '@renderer/ui/loaded';
import { toastError } from '@renderer/ui/toast';
import { checkCheckout, simulateCheckout, type Checkout } from '@shared/api/collection/card';
import { familyPath } from '@shared/screens/family-screens';
import { formatYen } from '@shared/japanese/format';
import { Panel } from '../ui/family-page';
import { Note } from '../ui/note';

export function Outcome({ id, simulation }: { id: string; simulation: boolean }): ReactElement {
  const outcome = useApi(checkCheckout, { id }, { fresh: true });
  return (
    <>
      <Loaded query={outcome}>
        {({ data }) =>
          simulation && data.status === 'open' ? <Simulation {...data} /> : <Result {...data} />
        }
      </Loaded>
      {outcome.isError && (
        <Typography>
          お支払いがお済みの場合は、もう一度お支払いになる必要はありません。確認でき次第、自動で反映します。
        </Typography>
      )}
    </>
  );
}

function Result({ status, amount, surplus, url }: Checkout): ReactElement {
  if (status === 'paid') {
    return (
      <Panel title="お支払いが完了しました">
        <Typography>
          {formatYen(amount)}
          のお支払いを確認しました。ありがとうございます。領収書は、ご請求の一覧でその月を押すと、保存できます。
        </Typography>
        {surplus > 0 && (
          <Note severity="warning">
            お手続きの間に、ほかのご入金や料金の訂正があったため、{formatYen(surplus)}
            をお預かりしています。次のご請求があれば、そこから差し引きます。ご返金をご希望のときは、お電話ください。
          </Note>
        )}
        <LinkButton to={familyPath('users.bill.list')} variant="contained">
          ご請求の一覧へ
        </LinkButton>
      </Panel>
    );
  }
  return (
    <Panel title="お支払いは済んでいません">
      <Typography>
        {url ? 'お手続きの途中です。' : 'このお手続きは期限が切れました。'}カードへの請求は行っていません。
      </Typography>
      {url ? (
        <Button href={url} variant="contained">
          お支払いを続ける
        </Button>
      ) : (
        <LinkButton to={familyPath('users.payment-redirect')} variant="contained">
          はじめからやり直す
        </LinkButton>
      )}
    </Panel>
  );
}

function Simulation({ id, amount }: Checkout): ReactElement {
  return (
    <Panel title="カード決済のシミュレーション">
      <Alert severity="warning">
        これはデモ用の画面です。カード番号は入力せず、実際の請求も発生しません。
      </Alert>
      <Button
        variant="contained"
        onClick={() => void call(simulateCheckout, { id }).then(refreshAll, toastError)}
      >
        {formatYen(amount)}を支払ったことにする
      </Button>
      <LinkButton to={familyPath('users.payment-redirect', { checkout: id })}>支払わずに戻る</LinkButton>
    </Panel>
  );
}
