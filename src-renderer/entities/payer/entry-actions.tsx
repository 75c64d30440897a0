import { Button, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import {
  reverseEntry,
  whoReverses,
  writeOff,
  type EntryHead,
  type LedgerEntry,
} from '@shared/api/billing/ledger';
import { EntryKind } from '@shared/enums/billing';
import { formatYen } from '@shared/japanese/format';
import { useMay } from '@renderer/entities/login/login';
import { FormDialog } from '@renderer/ui/form/form-dialog';
import { TextInput, YenInput } from '@renderer/ui/form/inputs';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { entryName } from '@renderer/entities/payer/names';

interface Action {
  endpoint: typeof reverseEntry | typeof writeOff;
  /** Offered for changing, where the action may be partial. */
  amount?: number;
  entry: EntryHead;
  /** On the row's button. */
  label: string;
  title: string;
  consequence: string;
  verb: string;
  success: string;
}

export function ReverseButton({ entry }: { entry: EntryHead }): ReactElement | null {
  if (!useMay({ who: whoReverses(entry.kind) })) return null;
  const kind = EntryKind.labelOf(entry.kind);
  const effect =
    entry.amount < 0 ? '残高が増え、充当していた請求は未入金に戻ります' : 'その分、残高が減ります';
  return (
    <ActionButton
      endpoint={reverseEntry}
      entry={entry}
      label="取消"
      title={`${kind}の取消`}
      consequence={`${entryName(entry)} ${formatYen(Math.abs(entry.amount))}を取り消します。${effect}。元の記録は元帳に残ります。`}
      verb="取り消す"
      success={`${kind}を取り消しました。`}
    />
  );
}

export function WriteOffButton({ entry }: { entry: LedgerEntry }): ReactElement | null {
  if (!useMay(writeOff)) return null;
  return (
    <ActionButton
      endpoint={writeOff}
      amount={entry.remaining}
      entry={entry}
      label="貸倒"
      title="貸倒の登録"
      consequence={`${entryName(entry)} の未入金 ${formatYen(entry.remaining)}の全部か一部を回収不能として、残高から除きます。後から入金があれば、その分の貸倒は自動で取り消されます。`}
      verb="貸倒にする"
      success="貸倒を登録しました。"
    />
  );
}

function ActionButton(action: Action): ReactElement {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button
        size="small"
        aria-label={`${action.label} ${entryName(action.entry)}`}
        sx={{ py: 0.25, minWidth: 48 }}
        onClick={() => setOpen(true)}
      >
        {action.label}
      </Button>
      {open && <ReasonDialog {...action} onClose={() => setOpen(false)} />}
    </>
  );
}

function ReasonDialog({
  endpoint,
  amount,
  entry,
  title,
  consequence,
  verb,
  success,
  onClose,
}: Action & { onClose: () => void }): ReactElement {
  const form = useApiForm(endpoint as typeof writeOff, {
    defaults: { id: entry.id, amount, reason: '' },
    success,
    onSaved: onClose,
  });
  return (
    <FormDialog destructive form={form} title={title} action={verb} onClose={onClose}>
      <Typography variant="body2">{consequence}</Typography>
      {amount !== undefined && <YenInput field={form.field('amount')} label="貸倒にする額" required />}
      <TextInput field={form.field('reason')} label="理由" required autoFocus />
    </FormDialog>
  );
}
