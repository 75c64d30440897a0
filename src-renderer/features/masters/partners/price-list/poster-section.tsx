import { Alert, Button, Stack } from '@mui/material';
import type { ReactElement } from 'react';
import { useMay } from '@renderer/entities/login/login';
import { call } from '@renderer/platform/api';
import { refreshAll } from '@renderer/platform/queries';
import { confirm } from '@renderer/ui/confirm';
import { Facts } from '@renderer/ui/facts';
import { Section } from '@renderer/ui/page';
import { toast, toastError } from '@renderer/ui/toast';
import { getPosterPdf, replaceEntryCode, type FacilityOffer } from '@shared/api/masters/price-lists';
import { formatEntryCode } from '@shared/rules/entry-code';
import { PrintButtons } from './print-buttons';

const isLoopback = (url: string): boolean =>
  /^(localhost|127\..*|0\.0\.0\.0|\[::1?\])$/.test(new URL(url).hostname);

export function PosterSection({ offer: { customer, entry } }: { offer: FacilityOffer }): ReactElement {
  const mayReplace = useMay(replaceEntryCode);

  async function replace(): Promise<void> {
    const agreed = await confirm({
      title: '申込コードを再発行しますか？',
      body: `${customer.name}に貼ってあるポスターのQRコードと申込コード（${formatEntryCode(entry.code)}）は、すぐに使えなくなります。元には戻せません。新しいポスターを印刷して、すべて貼り替えてください。登録済みの申込みと契約は変わりません。`,
      action: '再発行する',
      destructive: true,
    });
    if (!agreed) return;
    await call(replaceEntryCode, { id: entry.id });
    toast('申込コードを再発行しました。ポスターを貼り替えてください');
  }

  return (
    <Section
      title="QRポスター"
      actions={
        <PrintButtons
          endpoint={getPosterPdf}
          customerId={customer.id}
          noun="ポスター"
          disabled={entry.obstacle !== null}
        />
      }
    >
      <Stack spacing={1.5}>
        {entry.obstacle !== null && <Alert severity="info">{entry.obstacle}</Alert>}
        <Facts
          items={{ 申込コード: <strong>{formatEntryCode(entry.code)}</strong>, QRコードの行き先: entry.url }}
        />
        {mayReplace && isLoopback(entry.url) && (
          <Alert severity="warning">
            スマートフォンから開けないアドレスです。掲示する前に、サーバーの HIYORI_PUBLIC_URL
            を設定してください。
          </Alert>
        )}
        {mayReplace && (
          <div>
            <Button
              size="small"
              color="error"
              onClick={() => void replace().catch(toastError).finally(refreshAll)}
            >
              申込コードを再発行
            </Button>
          </div>
        )}
      </Stack>
    </Section>
  );
}
