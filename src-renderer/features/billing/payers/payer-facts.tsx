import { Button, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { retirePayer, setDueRule, type PayerDetail } from '@shared/api/billing/payers';
import { PayerKind, PayerType } from '@shared/enums/payers';
import { PaymentType } from '@shared/enums/billing';
import { formatAddress } from '@shared/japanese/format';
import { formatPhone } from '@shared/japanese/phone';
import { pathTo } from '@shared/screens/screens';
import { pick } from '@shared/kit/collections';
import { confirm } from '@renderer/ui/confirm';
import { describeDueRule, DueRuleInputs } from '@renderer/entities/payer/due-rule';
import { EditPayerDialog } from '@renderer/entities/payer/payer-dialogs';
import { Facts } from '@renderer/ui/facts';
import { Fields } from '@renderer/ui/form/form';
import { FormDialog } from '@renderer/ui/form/form-dialog';
import { Section } from '@renderer/ui/page';
import { StatusChip } from '@renderer/ui/status-chip';
import { TextLink } from '@renderer/ui/links';
import { call } from '@renderer/platform/api';
import { describeMandate } from '@renderer/entities/payer/mandate';
import { refreshAll } from '@renderer/platform/queries';
import { toast, toastError } from '@renderer/ui/toast';
import { useApiForm } from '@renderer/ui/form/use-api-form';

interface PayerProps {
  payer: PayerDetail;
}

export function PayerChips({ payer: { payer_type, retired, held } }: PayerProps): ReactElement {
  return (
    <>
      {payer_type !== null && <StatusChip label={PayerType.labelOf(payer_type)} tone="info" />}
      {retired && <StatusChip label="使用停止" />}
      {held && <StatusChip label="死亡のため請求を保留中" tone="warning" />}
    </>
  );
}

async function toggleRetired({ id, version, name, retired }: PayerDetail): Promise<void> {
  const body =
    '新しい契約や負担には選べなくなります。登録済みの契約と負担の分は、引き続きこの請求先に請求します。';
  if (
    !retired &&
    !(await confirm({ title: `「${name}」の使用を停止しますか？`, body, action: '使用を停止' }))
  )
    return;
  try {
    await call(retirePayer, { id, version, retired: !retired });
    toast(retired ? '使用を再開しました' : '使用を停止しました');
  } catch (error) {
    toastError(error);
  }
  refreshAll();
}

/** Where its invoices go, and how and by when it pays. */
export function PayerFacts({ payer }: PayerProps): ReactElement {
  const { kind, phone, person } = payer;
  const [editing, setEditing] = useState(false);
  const isNamed = kind === PayerKind.named;
  const Editor = isNamed ? EditPayerDialog : DueRuleDialog;
  return (
    <Section
      title="請求先"
      actions={
        <>
          {isNamed && (
            <Button size="small" onClick={() => void toggleRetired(payer)}>
              {payer.retired ? '使用を再開' : '使用を停止'}
            </Button>
          )}
          <Button size="small" onClick={() => setEditing(true)}>
            {isNamed ? '編集' : '支払期限を変更'}
          </Button>
        </>
      }
    >
      <Facts
        items={{
          コード: payer.payer_code ?? false,
          宛名: payer.kana ? `${payer.name}（${payer.kana}）` : payer.name,
          送付先: formatAddress(payer.postal_code, payer.address ?? '住所なし'),
          電話番号: phone && formatPhone(phone),
          支払方法: PaymentType.labelOf(payer.payment_type),
          振替口座: describeMandate(payer),
          支払期限: describeDueRule(payer),
          郵送: payer.paperless && 'なし',
          マイページ: person !== null && (
            <TextLink to={pathTo('serviceUsers.edit', { id: person.id })} underline="always">
              {person.name}（{person.code}）
            </TextLink>
          ),
          社内メモ: payer.note ?? false,
        }}
      />
      {editing && <Editor payer={payer} onClose={() => setEditing(false)} />}
    </Section>
  );
}

function DueRuleDialog({ payer, onClose }: PayerProps & { onClose: () => void }): ReactElement {
  const form = useApiForm(setDueRule, {
    defaults: pick(payer, ['id', 'version', 'due_months', 'due_day']),
    success: '支払期限を保存しました',
    onSaved: onClose,
  });
  return (
    <FormDialog form={form} title="支払期限の変更" action="保存" onClose={onClose}>
      <Typography variant="body2" color="textSecondary">
        これから発行する請求書に適用します。
      </Typography>
      <Fields>
        <DueRuleInputs field={form.field} />
      </Fields>
    </FormDialog>
  );
}
