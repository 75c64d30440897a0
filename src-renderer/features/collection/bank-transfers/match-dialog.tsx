import { Box, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import {
  getOpenParts,
  matchBankLine,
  MAX_PARTS,
  type BankLineInFull,
  type Part,
} from '@shared/api/collection/bank-transfers';
import type { Input } from '@shared/api/kit/endpoint';
import { sum } from '@shared/kit/collections';
import { formatNumber, formatYen } from '@shared/japanese/format';
import { parseYen } from '@shared/japanese/numbers';
import { call } from '@renderer/platform/api';
import { Fields } from '@renderer/ui/form/form';
import { FormDialog } from '@renderer/ui/form/form-dialog';
import { CheckboxInput, YenInput } from '@renderer/ui/form/inputs';
import { useApiForm, useValues } from '@renderer/ui/form/use-api-form';
import { Picker } from '@renderer/ui/picker';
import { toastError } from '@renderer/ui/toast';
import { payerSource } from '@renderer/entities/payer/payer-source';

interface Props {
  line: BankLineInFull;
  initial: Part[];
  onCleared: () => void;
  onClose: () => void;
}

const keyOf = ({ payer_id, debt_id }: Part): string => `${payer_id} ${debt_id}`;

function typed({ payer_id, debt_id, amount, fee }: Part): Input<typeof matchBankLine>['parts'][number] {
  return { payer_id, debt_id, amount: formatNumber(amount), fee: fee > 0 ? formatNumber(fee) : '' };
}

function yenIn(value: string | number | undefined): number {
  const parsed = parseYen(String(value ?? ''));
  return parsed.ok ? parsed.value : 0;
}

/** Shares a line out among debts of any number of payers. */
export function MatchDialog({ line, initial, onCleared, onClose }: Props): ReactElement {
  const [parts, setParts] = useState(initial);
  const [picks, setPicks] = useState(0);
  const form = useApiForm(matchBankLine, {
    defaults: { id: line.id, parts: initial.map(typed), remember: true },
    success: ({ data }) =>
      data.unmatched === 0 ? '消し込みました' : `${formatYen(data.unmatched)}は消込待ちに残ります`,
    onSaved({ data }) {
      onClose();
      if (data.unmatched === 0) onCleared();
    },
  });
  const values = useValues(form).parts ?? [];
  const left = line.unmatched - sum(values, (part) => yenIn(part?.amount));

  /** What is left fills the payer's debts, oldest first. With no debt, it becomes credit. */
  async function addPayer(id: number): Promise<void> {
    const { data } = await call(getOpenParts, { id }, { quiet: true });
    let free = Math.max(0, left);
    const added = data
      .filter((part) => !parts.some((known) => keyOf(known) === keyOf(part)))
      .filter(({ debt_id }) => debt_id !== null || data.length === 1)
      .slice(0, MAX_PARTS - parts.length)
      .map((part) => {
        const amount = part.debt_id === null ? free : Math.min(free, part.remaining);
        free -= amount;
        return { ...part, amount };
      });
    form.set('parts', [...values, ...added.map(typed)]);
    setParts([...parts, ...added]);
    setPicks(picks + 1);
  }

  return (
    <FormDialog
      form={form}
      wide
      focusAction={initial.length > 0}
      title="振込の消込"
      action="消し込む"
      onClose={onClose}
    >
      <Typography variant="body2">
        {line.payer_name.normalize('NFKC')}からの{formatYen(line.unmatched)}
        を、次の請求に充てます。請求を超えた分は、貸倒があればその回収に充て、残りは預り金になります。
      </Typography>
      {parts.map((part, index) => (
        <Box key={keyOf(part)} role="group" aria-label={`${part.payer_label} ${part.debt_label}`}>
          <Fields>
            <Box sx={{ gridColumn: 'span 2', typography: 'body2' }}>
              {part.payer_label}
              <Typography component="div" variant="caption" color="textSecondary">
                {part.debt_label}
                {part.debt_id !== null && `・未入金 ${formatYen(part.remaining)}`}
                {part.debit_out && '・振替の結果待ち'}
              </Typography>
            </Box>
            <YenInput field={form.field(`parts.${index}.amount`)} label="入金額" required span={2} />
            {part.debt_id !== null && line.fee_cap > 0 && (
              <YenInput field={form.field(`parts.${index}.fee`)} label="振込手数料（当社負担）" span={2} />
            )}
          </Fields>
        </Box>
      ))}
      <Picker
        key={picks}
        source={payerSource}
        label="請求先を追加"
        placeholder="氏名・カナ・契約番号・法人名"
        autoFocus={initial.length === 0 || picks > 0}
        value={null}
        onChange={(id) => id !== null && void addPayer(id).catch(toastError)}
      />
      <Typography variant="body2" role="status" color={left < 0 ? 'error' : 'textSecondary'}>
        {left === 0
          ? '振込の全額を充てます。'
          : left > 0
            ? `${formatYen(left)}は消込待ちに残ります。`
            : `振込より${formatYen(-left)}多くなっています。`}
      </Typography>
      <CheckboxInput field={form.field('remember')} label="この名義を記憶し、次回から消込に使う" />
    </FormDialog>
  );
}
