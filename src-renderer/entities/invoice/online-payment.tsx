import { Button, Link, Stack } from '@mui/material';
import type { ReactElement } from 'react';
import { withdrawLinks } from '@shared/api/collection/pay-links';
import { getOnlinePayment, stopCharge } from '@shared/api/collection/saved-cards';
import { ChargeStatus } from '@shared/enums/card';
import { formatDate, formatInstant } from '@shared/japanese/format';
import { call } from '@renderer/platform/api';
import { platform } from '@renderer/platform/platform';
import { useApi } from '@renderer/platform/queries';
import { confirmThen } from '@renderer/ui/confirm-then';
import { Facts } from '@renderer/ui/facts';
import { Section } from '@renderer/ui/page';
import { toast, toastError } from '@renderer/ui/toast';
import { ChargeState } from './charge-state';

const STOP = {
  title: '自動決済を止めますか？',
  body: 'この請求書は、登録カードで決済されなくなります。元には戻せません。ご家族には通知しないので、お支払いの方法をお伝えください。',
  action: '止める',
  destructive: true,
};

const WITHDRAW = {
  title: 'リンクを無効にしますか？',
  body: 'この請求先にこれまで出した請求書・督促状・メールのリンクとQRコードが、すべて使えなくなります。この後に出力するものには、新しいリンクが付きます。',
  action: '無効にする',
  destructive: true,
};

/** An invoice's automatic charge and its link. An office that uses neither sees nothing. */
export function OnlinePayment({ id, payerId }: { id: number; payerId: number }): ReactElement | null {
  const data = useApi(getOnlinePayment, { id }, { quiet: true }).data?.data;
  if (!data || !(data.charge ?? data.link)) return null;
  const { charge, link, withdrawn } = data;
  const copy = (url: string): void =>
    void platform()
      .copy(url)
      .then(() => toast('リンクをコピーしました'), toastError);
  return (
    <Section title="オンラインでの支払">
      <Facts
        items={{
          自動決済: charge !== null && <ChargeState {...charge} />,
          決済日: charge !== null && charge.status !== ChargeStatus.dropped && formatDate(charge.charge_on),
          リンク: link !== null && (
            <>
              <Link component="button" onClick={() => copy(link.url)} sx={{ verticalAlign: 'baseline' }}>
                コピー
              </Link>
              （{formatDate(link.expires_on)}まで）
            </>
          ),
          無効化: withdrawn !== null && `${formatInstant(withdrawn.at)} ${withdrawn.by}`,
        }}
      />
      <Stack direction="row" spacing={1} sx={{ mt: 1, ml: -0.5 }}>
        {charge?.status === ChargeStatus.announced && (
          <Button size="small" onClick={() => confirmThen(STOP, () => call(stopCharge, { id }))}>
            自動決済を止める
          </Button>
        )}
        {link && (
          <Button
            size="small"
            onClick={() => confirmThen(WITHDRAW, () => call(withdrawLinks, { id: payerId }))}
          >
            リンクを無効にする
          </Button>
        )}
      </Stack>
    </Section>
  );
}
