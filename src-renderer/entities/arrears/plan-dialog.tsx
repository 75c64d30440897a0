import { Box, TextField, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { useFieldArray } from 'react-hook-form';
import type { Standing } from '@shared/api/collection/arrears';
import { agreePlan } from '@shared/api/collection/deferrals';
import { PromiseState } from '@shared/enums/arrears';
import { addDays, dateInJapan, lastDayOf, monthOf } from '@shared/japanese/calendar';
import { parseDate } from '@shared/japanese/dates';
import { formatDate, formatNumber, formatYen } from '@shared/japanese/format';
import { parseInteger, parseYen } from '@shared/japanese/numbers';
import { sum } from '@shared/kit/collections';
import { MAX_INSTALMENTS, splitIntoInstalments } from '@shared/rules/instalments';
import { DateInput } from '@renderer/ui/form/date-input';
import { Fields } from '@renderer/ui/form/form';
import { FormDialog } from '@renderer/ui/form/form-dialog';
import { TextInput, YenInput } from '@renderer/ui/form/inputs';
import { spanning } from '@renderer/ui/form/use-field';
import { useApiForm, useValues } from '@renderer/ui/form/use-api-form';
import { payerName } from '../payer/names';

interface PlanDialogProps {
  payer: Standing;
  onClose: () => void;
  onSaved: () => void;
}

const FIRST_COUNT = 3;
/** The first month's end that is offered leaves this long for the slips to arrive. */
const NOTICE_DAYS = 14;

export function PlanDialog({ payer, onClose, onSaved }: PlanDialogProps): ReactElement {
  const owed = payer.ages.overdue + payer.ages.early;
  const split = (count: number, firstOn: string): { due_on: string; amount: string }[] =>
    splitIntoInstalments(owed, count, firstOn).map(({ due_on, amount }) => ({
      due_on,
      amount: formatNumber(amount),
    }));
  const [terms, setTerms] = useState(() => ({
    count: String(FIRST_COUNT),
    first: formatDate(lastDayOf(monthOf(addDays(dateInJapan(new Date()), NOTICE_DAYS)))),
  }));
  const [initial] = useState(() => split(FIRST_COUNT, terms.first.replaceAll('/', '-')));
  const form = useApiForm(agreePlan, {
    defaults: { id: payer.id, instalments: initial, note: '' },
    success: '分割払いを登録しました。',
    onSaved() {
      onClose();
      onSaved();
    },
  });
  const { fields, replace } = useFieldArray({ control: form.hook.control, name: 'instalments' });
  const total = sum(useValues(form).instalments ?? [], (row) => {
    const parsed = parseYen(String(row?.amount ?? ''));
    return parsed.ok ? parsed.value : 0;
  });

  const countOf = (text: string): number | null => {
    const parsed = parseInteger(text);
    return parsed.ok && parsed.value >= 1 && parsed.value <= MAX_INSTALMENTS ? parsed.value : null;
  };
  function change(next: typeof terms): void {
    setTerms(next);
    const [count, first] = [countOf(next.count), parseDate(next.first)];
    if (count !== null && first.ok) replace(split(count, first.value));
  }

  return (
    <FormDialog form={form} title="分割払いの登録" action="登録する" onClose={onClose}>
      <Typography variant="body2">
        {payerName(payer)}の未入金{formatYen(owed)}
        を分けます。予定どおり入金がある間は、この分を督促しません。今後の請求は含みません。
        {payer.plan && 'いまの分割払いは取り消されます。'}
        {payer.promise?.state === PromiseState.waiting && 'いまの入金約束は取り消されます。'}
      </Typography>
      <Fields>
        <TextField
          autoFocus
          label="回数（毎月）"
          value={terms.count}
          error={countOf(terms.count) === null}
          helperText={`${MAX_INSTALMENTS}回まで`}
          onChange={({ target }) => change({ ...terms, count: target.value })}
          slotProps={{ htmlInput: { inputMode: 'numeric' } }}
          sx={spanning(3)}
        />
        <TextField
          label="初回の期限"
          value={terms.first}
          error={!parseDate(terms.first).ok}
          helperText="変えると、下の各回を計算し直します"
          onChange={({ target }) => change({ ...terms, first: target.value })}
          sx={spanning(3)}
        />
        {fields.map(({ id }, index) => (
          <Box key={id} sx={{ display: 'contents' }}>
            <DateInput
              field={form.field(`instalments.${index}.due_on`)}
              label={`第${index + 1}回の期限`}
              required
              span={3}
            />
            <YenInput
              field={form.field(`instalments.${index}.amount`)}
              label={`第${index + 1}回の金額`}
              required
              span={3}
            />
          </Box>
        ))}
        <Typography
          role="status"
          variant="body2"
          color={total === owed ? undefined : 'error'}
          sx={{ ...spanning(), textAlign: 'right' }}
        >
          合計 {formatYen(total)}
          {total !== owed &&
            `（${formatYen(Math.abs(total - owed))}${total > owed ? '多すぎます' : '足りません'}）`}
        </Typography>
        <TextInput field={form.field('note')} label="メモ" />
      </Fields>
    </FormDialog>
  );
}
