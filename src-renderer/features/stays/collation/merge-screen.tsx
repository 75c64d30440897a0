import { Alert, Box, Button, Typography } from '@mui/material';
import { useEffect, useEffectEvent, type ReactElement } from 'react';
import { useNavigate, useParams } from 'react-router-dom';
import { useApi } from '@renderer/platform/queries';
import { confirm } from '@renderer/ui/confirm';
import { Facts } from '@renderer/ui/facts';
import { Fields, Form } from '@renderer/ui/form/form';
import { TextInput } from '@renderer/ui/form/inputs';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { LinkButton } from '@renderer/ui/links';
import { LoadedPage } from '@renderer/ui/loaded';
import { Page, Section } from '@renderer/ui/page';
import { mergePeople, previewMerge, type MergePreview } from '@shared/api/stays/collation';
import { pathTo } from '@shared/screens/screens';
import { AccessAfter } from './access-after';
import { blanksToFill, FieldChoices } from './field-choices';
import { MergeSteps } from './merge-steps';

export default function MergeScreen(): ReactElement {
  const { fromId = '', toId = '' } = useParams();
  const query = useApi(previewMerge, { from_id: fromId, to_id: toId }, { fresh: true });
  return (
    <LoadedPage query={query}>
      {({ data }) => <MergeForm key={`${data.from.id} ${data.to.id}`} preview={data} />}
    </LoadedPage>
  );
}

function MergeForm({ preview }: { preview: MergePreview }): ReactElement {
  const navigate = useNavigate();
  const { from, to, reasons, warnings, refusal, moves, fingerprint } = preview;
  const form = useApiForm(mergePeople, {
    defaults: { from_id: from.id, to_id: to.id, fingerprint, take: blanksToFill(preview) },
    success: `${from.code} を ${to.code} に統合しました`,
    onSaved: ({ data }) => navigate(pathTo('serviceUsers.edit', { id: data.id }), { replace: true }),
  });
  // After a refusal the page shows the records as they now are, and the next try is for those.
  const follow = useEffectEvent(() => form.set('fingerprint', fingerprint));
  useEffect(() => follow(), [fingerprint]);

  async function submit(): Promise<void> {
    const question = {
      title: '統合しますか？',
      body: `${from.code} ${from.name} の登録をなくし、${to.code} に統合します。元に戻すことはできません。`,
      action: '統合する',
      destructive: true,
    };
    if (!(await form.hook.trigger()) || (await confirm(question))) await form.submit();
  }

  return (
    <Page
      title="名寄せ：比較と統合"
      narrow
      actions={
        <LinkButton to={pathTo('collation.toShow', { fromId: to.id, toId: from.id })}>
          統合元と統合先を入れ替える
        </LinkButton>
      }
    >
      <MergeSteps step={3} />
      <Form form={{ ...form, submit }}>
        {refusal !== null && <Alert severity="error">{refusal}</Alert>}
        {warnings.length > 0 && (
          <Alert role="status" severity="warning" sx={{ whiteSpace: 'pre-line' }}>
            {warnings.join('\n')}
          </Alert>
        )}
        <Section
          title="残す内容"
          flush
          actions={
            <Typography variant="body2" color="textSecondary">
              一致する項目：{reasons.join('・') || 'なし'}
            </Typography>
          }
        >
          <FieldChoices preview={preview} field={form.field('take')} />
        </Section>
        <Section title="統合先に引き継ぐもの">
          <Facts
            items={{
              ...Object.fromEntries(moves.map(({ label, rows }) => [label, rows.join('\n')])),
              コード: `${from.code}（統合後も、検索とファイル取込に使えます）`,
            }}
          />
          <Typography variant="body2" color="textSecondary" sx={{ mt: 1.5 }}>
            発行済みの請求書、入金、残高は変わりません。
          </Typography>
        </Section>
        <Section title="見える範囲の変化">
          <AccessAfter preview={preview} form={form} />
        </Section>
        <Section title="統合の理由">
          <Fields>
            <TextInput field={form.field('reason')} label="同じ方と判断した理由" required />
          </Fields>
        </Section>
        <Box>
          <Button type="submit" variant="contained" color="error" disabled={refusal !== null}>
            統合
          </Button>
        </Box>
      </Form>
    </Page>
  );
}
