import { Alert, Button, Card, Stack } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { useParams } from 'react-router';
import { getRevision, withdrawRevision } from '@shared/api/masters/revisions';
import { NO_LONGER } from '@shared/wording/price-notices';
import type { Output } from '@shared/api/kit/endpoint';
import { formatDate, formatNumber } from '@shared/japanese/format';
import { Page } from '@renderer/ui/page';
import { Facts } from '@renderer/ui/facts';
import { TextInput } from '@renderer/ui/form/inputs';
import { FormDialog } from '@renderer/ui/form/form-dialog';
import { LoadedPage } from '@renderer/ui/loaded';
import { PagedTable } from '@renderer/ui/paged-table';
import { StatusChip } from '@renderer/ui/status-chip';
import { UrlTabs } from '@renderer/ui/url-tabs';
import { useApi } from '@renderer/platform/queries';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { useMay } from '@renderer/entities/login/login';
import { priceColumns, Totals } from './effect';
import { LetterFiles, LetterList } from './letters';

export default function RevisionScreen(): ReactElement {
  const query = useApi(getRevision, { id: useParams().id ?? '' });
  return <LoadedPage query={query}>{({ data }) => <RevisionPage revision={data} />}</LoadedPage>;
}

function RevisionPage({ revision }: { revision: Output<typeof getRevision>['data'] }): ReactElement {
  const [withdrawing, setWithdrawing] = useState(false);
  const { id, valid_from, prices, withdrawn_on } = revision;
  const mayWithdraw = useMay(withdrawRevision) && withdrawn_on === null;
  const changed = prices.filter(({ stands }) => !stands).length;
  const priceTable = (
    <Card>
      <PagedTable
        label="改定した単価"
        rows={prices}
        columns={[
          ...priceColumns(revision.tax_basis),
          ...(changed === 0
            ? []
            : [
                {
                  label: '状態',
                  cell: (row: (typeof prices)[number]) =>
                    !row.stands && <StatusChip label="訂正・取消済み" tone="warning" />,
                },
              ]),
        ]}
      />
    </Card>
  );
  return (
    <Page
      title={`${formatDate(valid_from)}からの一括改定`}
      badges={withdrawn_on && <StatusChip label="取消済み" />}
      actions={
        mayWithdraw && (
          <Button color="error" onClick={() => setWithdrawing(true)}>
            改定を取り消す
          </Button>
        )
      }
    >
      {changed > 0 && (
        <Alert severity="warning" role="note">
          {withdrawn_on
            ? `${formatDate(withdrawn_on)}に取り消しました。`
            : `${formatNumber(changed)}件の単価が、その後に訂正または取消されています。`}
          マイページと、これから出力するお知らせには「{NO_LONGER}
          」と載ります。郵送済みの方には、出力し直して送ってください。
        </Alert>
      )}
      <Card sx={{ p: 2 }}>
        <Stack spacing={2}>
          <div>
            <Totals totals={revision} />
          </div>
          <Facts
            items={{
              改定: revision.summary,
              メニュー: revision.menu_names.join('、'),
              添えた文: revision.message ?? false,
              登録: `${formatDate(revision.made_on)} ${revision.made_by}`,
            }}
          />
        </Stack>
      </Card>
      <UrlTabs
        label="一括改定の内容"
        tabs={{
          print: { label: 'お知らせの印刷', content: <LetterFiles revision={revision} /> },
          letters: { label: '宛先', content: <LetterList id={id} /> },
          prices: { label: '単価', content: priceTable },
        }}
      />
      {withdrawing && <WithdrawDialog id={id} onClose={() => setWithdrawing(false)} />}
    </Page>
  );
}

function WithdrawDialog({ id, onClose }: { id: number; onClose: () => void }): ReactElement {
  const form = useApiForm(withdrawRevision, {
    defaults: { id },
    success: '改定を取り消しました',
    onSaved: onClose,
  });
  return (
    <FormDialog form={form} title="一括改定の取消" action="取り消す" destructive onClose={onClose}>
      <p>改定前の単価に戻します。その後に1件ずつ訂正した単価は残ります。未送信の通知は止まります。</p>
      <TextInput field={form.field('reason')} label="理由" required autoFocus />
    </FormDialog>
  );
}
