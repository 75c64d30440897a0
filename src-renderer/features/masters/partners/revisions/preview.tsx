import { Alert, Box } from '@mui/material';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-router';
import { applyRevision, type previewRevision, type RevisionPreview } from '@shared/api/masters/revisions';
import type { Input } from '@shared/api/kit/endpoint';
import { Unrevised } from '@shared/enums/revisions';
import { formatDate, formatNumber } from '@shared/japanese/format';
import { pathTo } from '@shared/screens/screens';
import { present } from '@shared/kit/collections';
import { confirm } from '@renderer/ui/confirm';
import { Section } from '@renderer/ui/page';
import { Fields, Form, SubmitButton } from '@renderer/ui/form/form';
import { TextInput } from '@renderer/ui/form/inputs';
import { PagedTable } from '@renderer/ui/paged-table';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { OFFER_COLUMNS, priceColumns, Totals } from './effect';

interface PreviewProps {
  /** Null while the conditions on screen are not those that were previewed. The message is kept meanwhile. */
  shown: { order: Input<typeof previewRevision>; preview: RevisionPreview } | null;
}

export function Preview({ shown }: PreviewProps): ReactElement | null {
  const navigate = useNavigate();
  const form = useApiForm(applyRevision, {
    defaults: {},
    progress: true,
    confirm: () => ask(present(shown).preview),
    success: '単価を改定しました',
    onSaved: ({ data: { id } }) => navigate(pathTo('revisions.show', { id })),
  });
  if (!shown) return null;
  const { order, preview } = shown;
  const { prices, unrevised, digest } = preview;

  function submit(): Promise<void> {
    for (const [name, value] of Object.entries({ ...order, digest })) form.hook.setValue(name, value);
    return form.submit();
  }

  return (
    <>
      <Section title="改定の影響">
        {prices.length === 0 ? (
          <Alert severity="warning">改定する単価がありません。</Alert>
        ) : (
          <Form form={{ ...form, submit }}>
            <Box>
              <Totals totals={preview} />
            </Box>
            {unrevised.length > 0 && (
              <Alert severity="warning">
                改定しない単価が{formatNumber(unrevised.length)}件あります。下の一覧で確かめてください。
              </Alert>
            )}
            <Fields>
              <TextInput
                field={form.field('message')}
                label="お知らせに添える文"
                rows={2}
                help="改定の理由など。すべての宛先に同じ文が載ります。日付と新旧の料金は自動で載ります"
              />
            </Fields>
            <SubmitButton sx={{ alignSelf: 'start' }}>この内容で改定</SubmitButton>
          </Form>
        )}
      </Section>
      {unrevised.length > 0 && (
        <Section title="改定しない単価" flush>
          <PagedTable
            label="改定しない単価"
            rows={unrevised}
            columns={[...OFFER_COLUMNS, { label: '理由', cell: (row) => Unrevised.labelOf(row.reason) }]}
          />
        </Section>
      )}
      {prices.length > 0 && (
        <Section title="新しい単価" flush>
          <PagedTable label="新しい単価" rows={prices} columns={priceColumns(preview.tax_basis)} />
        </Section>
      )}
    </>
  );
}

function ask({ valid_from, summary, price_count, payer_count }: RevisionPreview): Promise<boolean> {
  return confirm({
    title: `${formatNumber(price_count)}件の単価を改定しますか？`,
    body: `${formatDate(valid_from)}から ${summary}。請求先${formatNumber(payer_count)}件へのお知らせは、すぐにマイページに載り、郵送なしの方には通知を送ります。郵送分は、次の画面で印刷します。`,
    action: '改定する',
  });
}
