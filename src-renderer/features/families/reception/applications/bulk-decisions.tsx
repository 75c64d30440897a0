import { Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { usePaper } from '@renderer/ui/use-paper';
import { KeyBar } from '@renderer/entities/queue/key-bar';
import { call } from '@renderer/platform/api';
import { refreshAll } from '@renderer/platform/queries';
import { Fields } from '@renderer/ui/form/form';
import { FormDialog } from '@renderer/ui/form/form-dialog';
import { TextInput } from '@renderer/ui/form/inputs';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { toastError } from '@renderer/ui/toast';
import { decideApplications, printLetters, type ApplicationRow } from '@shared/api/families/applications';
import type { BulkOutcome } from '@shared/api/kit/bulk';
import { AWAITING_ACCEPTANCE, ProcessStatus } from '@shared/enums/contracts';
import { Decision } from '@shared/enums/reception';
import { WORDING, type Asked } from './decision-dialog';

interface BulkProps {
  rows: ApplicationRow[];
  onDone: (outcome: BulkOutcome) => void;
}

const itemsOf = (rows: ApplicationRow[]): { id: number; version: number }[] =>
  rows.map(({ id, version }) => ({ id, version }));

export function BulkDecisions({ rows, onDone }: BulkProps): ReactElement {
  const [asked, setAsked] = useState<Asked | null>(null);
  const [show, paper] = usePaper();
  const waiting = rows.some(({ process_status }) => AWAITING_ACCEPTANCE.includes(process_status));
  const accepted = rows.every(({ process_status }) => process_status === ProcessStatus.accepted);

  function take(): void {
    call(decideApplications, { items: itemsOf(rows), decision: Decision.take })
      .then(({ data }) => onDone(data), toastError)
      .finally(refreshAll);
  }
  return (
    <>
      <KeyBar
        actions={[
          waiting && { key: 'A', label: '受付', primary: true, run: () => setAsked(Decision.accept) },
          waiting && { key: 'T', label: '処理中にする', run: take },
          waiting && { key: 'R', label: '差戻し', run: () => setAsked(Decision.return) },
          waiting && { key: 'C', label: '取消', destructive: true, run: () => setAsked(Decision.cancel) },
          accepted && {
            key: 'L',
            label: '受付のお知らせ',
            primary: true,
            run: () => show(printLetters, { ids: rows.map(({ id }) => id) }),
          },
        ]}
      />
      {asked && <BulkDialog rows={rows} decision={asked} onDone={onDone} onClose={() => setAsked(null)} />}
      {paper}
    </>
  );
}

function BulkDialog({
  rows,
  decision,
  onDone,
  onClose,
}: BulkProps & { decision: Asked; onClose: () => void }): ReactElement {
  const { verb, effect, message } = WORDING[decision];
  const accepts = decision === Decision.accept;
  const form = useApiForm(decideApplications, {
    defaults: { items: itemsOf(rows), decision, message: '' },
    onSaved: ({ data }) => onDone(data),
  });
  return (
    <FormDialog
      form={form}
      title={`${rows.length}件の${Decision.labelOf(decision)}`}
      action={verb}
      destructive={decision === Decision.cancel}
      onClose={onClose}
    >
      <Typography variant="body2">
        {rows.map(({ user_name }) => `${user_name} 様`).join('、')}。{effect}
      </Typography>
      <Fields>
        <TextInput
          field={form.field('message')}
          label={accepts ? `${message}（任意）` : message}
          required={!accepts}
          help={
            accepts
              ? '請求額確定日を過ぎた月に始まる申込みは、理由がなければ受け付けません'
              : 'Enter で確定します'
          }
          autoFocus
        />
      </Fields>
    </FormDialog>
  );
}
