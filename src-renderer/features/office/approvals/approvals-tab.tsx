import { Box, Button, Stack, Typography } from '@mui/material';
import { useState, type ReactElement, type ReactNode } from 'react';
import * as api from '@shared/api/office/approvals';
import { ApprovalKind, ApprovalStatus } from '@shared/enums/approvals';
import type { Output } from '@shared/api/kit/endpoint';
import { formatInstant, formatNumber, formatYen } from '@shared/japanese/format';
import { confirm } from '@renderer/ui/confirm';
import { ChoiceFilter } from '@renderer/ui/list/filters';
import { Facts } from '@renderer/ui/facts';
import { Fields, Form, SubmitButton } from '@renderer/ui/form/form';
import { ListView } from '@renderer/ui/list/list-view';
import { Loaded } from '@renderer/ui/loaded';
import { ReasonDialog } from '@renderer/ui/form/reason-dialog';
import { Section } from '@renderer/ui/page';
import { StatusChip, type Tone } from '@renderer/ui/status-chip';
import { TextLink } from '@renderer/ui/links';
import { YenInput } from '@renderer/ui/form/inputs';
import { call } from '@renderer/platform/api';
import { payerPath } from '@renderer/entities/payer/names';
import { refreshAll, useApi } from '@renderer/platform/queries';
import { toast, toastError } from '@renderer/ui/toast';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { useMay } from '@renderer/entities/login/login';

const TONES: Record<ApprovalStatus, Tone> = { waiting: 'warning', approved: 'success', declined: 'neutral' };

const amountOf = ({ kind, amount }: api.Approval): string =>
  amount === null || kind === ApprovalKind.limit ? '' : formatYen(amount);

async function approve(request: api.Approval): Promise<void> {
  const { id, kind, payer_label, detail, asked_by } = request;
  const body = (
    <Facts
      items={{
        請求先: payer_label ?? false,
        金額: amountOf(request) || false,
        内容: detail,
        依頼者: asked_by,
      }}
    />
  );
  if (
    !(await confirm({ title: `${ApprovalKind.labelOf(kind)}を承認しますか？`, body, action: '承認して登録' }))
  )
    return;
  await call(api.approve, { id });
  toast('承認して、登録しました');
}

export function ApprovalsTab(): ReactElement {
  const mayApprove = useMay(api.approve);
  const [declining, setDeclining] = useState<api.Approval | null>(null);
  const verbOf = ({ is_own }: api.Approval): string => (is_own ? '取下げ' : '却下');

  function decision(row: api.Approval): ReactNode {
    if (row.status !== ApprovalStatus.waiting) return [row.decided_by, row.note].filter(Boolean).join('：');
    return (
      <Stack direction="row" spacing={1}>
        {mayApprove && !row.is_own && (
          <Button
            size="small"
            variant="outlined"
            onClick={() => void approve(row).catch(toastError).finally(refreshAll)}
          >
            承認
          </Button>
        )}
        {(mayApprove || row.is_own) && (
          <Button size="small" onClick={() => setDeclining(row)}>
            {verbOf(row)}
          </Button>
        )}
      </Stack>
    );
  }

  return (
    <Stack spacing={2} useFlexGap>
      <ListView
        list={api.approvals}
        searchHint="請求先・依頼者・内容"
        empty="承認依頼はありません。基準を超える額を登録しようとすると、その場で依頼できます。"
        filters={<ChoiceFilter name="status" label="状態" options={ApprovalStatus.options} />}
        columns={[
          { label: '依頼日時', sort: 'asked_at', nowrap: true, cell: (row) => formatInstant(row.asked_at) },
          { label: '依頼者', cell: (row) => row.asked_by },
          { label: '種類', nowrap: true, cell: (row) => ApprovalKind.labelOf(row.kind) },
          {
            label: '請求先',
            cell: ({ payer_id: id, payer_label }) =>
              id !== null && <TextLink to={payerPath({ id })}>{payer_label}</TextLink>,
          },
          { label: '金額', align: 'right', nowrap: true, cell: amountOf },
          { label: '内容', cell: (row) => row.detail },
          {
            label: '状態',
            cell: ({ status }) => <StatusChip label={ApprovalStatus.labelOf(status)} tone={TONES[status]} />,
          },
          { label: '判断', cell: decision },
        ]}
      />
      <Section title="承認の基準">
        <Loaded query={useApi(api.getApprovalSettings, {})}>
          {({ data }) => <Limit key={data.limit_yen} {...data} />}
        </Loaded>
      </Section>
      {declining && (
        <ReasonDialog
          endpoint={api.decline}
          id={declining.id}
          title={`依頼の${verbOf(declining)}`}
          action={declining.is_own ? '取り下げる' : '却下する'}
          success="依頼を終了しました"
          onClose={() => setDeclining(null)}
        >
          この{ApprovalKind.labelOf(declining.kind)}は登録されません。
        </ReasonDialog>
      )}
    </Stack>
  );
}

function Limit({ limit_yen, administrators }: Output<typeof api.getApprovalSettings>['data']): ReactElement {
  const form = useApiForm(api.saveApprovalSettings, {
    defaults: { limit_yen: limit_yen === null ? '' : formatNumber(limit_yen) },
    success: '承認の設定を保存しました',
  });
  const disabled = !useMay(api.saveApprovalSettings);
  return (
    <Box sx={{ maxWidth: 920 }}>
      <Form form={form}>
        <Typography variant="body2">
          返金、貸倒、値引き、過去の日付の現金入金、繰越残高・返金の取消が対象です。同じ請求先で、種類ごとの30日間の合計がこの額を超えると、別の管理者の承認が必要になります。
          {administrators < 2 && '今は管理者が1人のため、承認なしで登録できます。'}
        </Typography>
        <Fields>
          <YenInput
            field={form.field('limit_yen')}
            label="承認なしで登録できる額"
            span={3}
            disabled={disabled}
            help="空欄にすると、承認を使いません"
          />
        </Fields>
        {!disabled && (
          <Box>
            <SubmitButton variant="outlined">保存する</SubmitButton>
          </Box>
        )}
      </Form>
    </Box>
  );
}
