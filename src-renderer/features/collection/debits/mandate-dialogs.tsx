import { Button, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import {
  printMandateForms,
  recordMandateStep,
  setMandateStatus,
  type MandateRow,
} from '@shared/api/collection/debits';
import type { BulkOutcome } from '@shared/api/kit/bulk';
import { MandateStatus } from '@shared/enums/contracts';
import { MandateMove, type MandateStep } from '@shared/enums/debits';
import { unique } from '@shared/kit/collections';
import { Fields } from '@renderer/ui/form/form';
import { FormDialog } from '@renderer/ui/form/form-dialog';
import { DateInput } from '@renderer/ui/form/date-input';
import { SelectInput, TextInput } from '@renderer/ui/form/inputs';
import { useApiForm, useValues } from '@renderer/ui/form/use-api-form';
import { usePaper } from '@renderer/ui/use-paper';

export const nameOf = ({ user_name, contract_no }: MandateRow): string => `${user_name}（${contract_no}）`;

interface MandateDialogProps {
  rows: MandateRow[];
  onDone: (refused: string[]) => void;
  onClose: () => void;
}

const asSeen = ({ payer_id, version }: MandateRow): { id: number; version: number } => ({
  id: payer_id,
  version,
});

function refusalsIn({ refused }: BulkOutcome, rows: readonly MandateRow[]): string[] {
  return refused.flatMap(({ id, why }) =>
    rows.filter((row) => row.id === id).map((row) => `${nameOf(row)}：${why}`),
  );
}

export function StatusDialog({ rows, onDone, onClose }: MandateDialogProps): ReactElement {
  const form = useApiForm(setMandateStatus, {
    defaults: { payers: rows.map(asSeen), status: MandateStatus.active, reason: '' },
    success: ({ data }) => `${data.done.length}件を変更しました`,
    onSaved: ({ data }) => onDone(refusalsIn(data, rows)),
  });
  return (
    <FormDialog form={form} title={`${rows.length}件の振替口座`} action="変更する" onClose={onClose}>
      <Fields>
        <SelectInput
          field={form.field('status')}
          label="新しい状態"
          required
          autoFocus
          span={2}
          options={MandateStatus.options}
        />
        <TextInput
          field={form.field('reason')}
          label="理由"
          span={4}
          help="依頼済みの引き落としは止まりません"
        />
      </Fields>
    </FormDialog>
  );
}

const USUALLY_NEXT: Record<MandateStep, MandateMove> = {
  to_send: MandateMove.sent,
  rejected: MandateMove.sent,
  sent: MandateMove.returned,
  returned: MandateMove.atBank,
  at_bank: MandateMove.approved,
};

/** Prints the forms of some mandates that are 依頼中, and records what became of them. Printing records nothing. */
export function FormsDialog({ rows: given, onDone, onClose }: MandateDialogProps): ReactElement {
  // The list may be read again meanwhile, and what is recorded must be what was printed.
  const [rows] = useState(given);
  const [show, paper] = usePaper();
  // With forms at several steps, the first one's next step could approve some that never went out.
  const [usual, ...others] = unique(rows.map(({ step }) => USUALLY_NEXT[step ?? 'to_send']));
  const form = useApiForm(recordMandateStep, {
    defaults: {
      payers: rows.map(asSeen),
      move: others.length === 0 ? usual : undefined,
    },
    dropsHidden: true,
    success: ({ data }) => `${data.done.length}件を記録しました`,
    onSaved: ({ data }) => onDone(refusalsIn(data, rows)),
  });
  const { move } = useValues(form);
  return (
    <FormDialog form={form} title={`${rows.length}件の口座振替依頼書`} action="記録する" onClose={onClose}>
      {move === MandateMove.sent && (
        <>
          <Typography>
            送り状と依頼書を片面で印刷し、長形3号の窓付き封筒で発送してから、記録してください。
          </Typography>
          <Button
            variant="outlined"
            sx={{ alignSelf: 'start' }}
            onClick={() => show(printMandateForms, { payer_ids: rows.map(({ payer_id }) => payer_id) })}
          >
            依頼書を表示・印刷
          </Button>
        </>
      )}
      <Fields>
        <SelectInput
          field={form.field('move')}
          label="記録すること"
          required
          span={3}
          options={MandateMove.options}
        />
        <DateInput field={form.field('on')} label="日付" help="空欄なら今日" span={3} />
        {move === MandateMove.rejected && (
          <TextInput
            field={form.field('reason')}
            label="不備の内容"
            required
            help="ご家族のマイページと、再送する送り状に載ります"
          />
        )}
      </Fields>
      {paper}
    </FormDialog>
  );
}
