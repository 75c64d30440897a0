import { Alert, Box, Button, Tab, Tabs, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { useFieldArray } from 'react-hook-form';
import { saveSchedule, type Schedule } from '@shared/api/collection/reminder-schedule';
import { MAX_STAGES, ReminderChannel } from '@shared/enums/arrears';
import { DEFAULT_STAGES, LETTER_BLANKS, SMS_BLANKS } from '@shared/wording/reminders';
import { Fields } from '@renderer/ui/form/form';
import { FormDialog } from '@renderer/ui/form/form-dialog';
import { CheckboxInput, SelectInput, TextInput, YenInput } from '@renderer/ui/form/inputs';
import { useApiForm, useValues, type ApiForm } from '@renderer/ui/form/use-api-form';

interface ScheduleDialogProps {
  schedule: Schedule;
  restored: boolean;
  onClose: () => void;
}

const DAYS = { required: true, inputMode: 'numeric', unit: '日', span: 2 } as const;
const listed = (blanks: readonly string[]): string =>
  `差し込み：${blanks.map((name) => `{${name}}`).join(' ')}`;

export function ScheduleDialog({ schedule, restored, onClose }: ScheduleDialogProps): ReactElement {
  const form = useApiForm(saveSchedule, {
    defaults: schedule,
    success: '督促の設定を保存しました。',
    onSaved: onClose,
  });
  const { fields, insert, remove } = useFieldArray({ control: form.hook.control, name: 'stages' });
  const { stages = [], enabled } = useValues(form);
  const [chosen, setChosen] = useState(0);
  const hasFault = (index: number): boolean =>
    form.hook.getFieldState(`stages.${index}`, form.hook.formState).invalid;
  const faulty = fields.findIndex((_, index) => hasFault(index));
  const shown = Math.min(chosen, fields.length - 1);

  function addStage(): void {
    insert(shown + 1, { ...DEFAULT_STAGES[1], name: '' });
    setChosen(shown + 1);
  }

  return (
    <FormDialog
      wide
      form={form}
      title="督促の設定"
      action={restored && enabled === true ? '保存して再開' : '保存する'}
      onClose={onClose}
    >
      <Fields>
        <CheckboxInput
          field={form.field('enabled')}
          label="自動で督促する"
          span={2}
          help={schedule.enabled && enabled !== true && '予定と印刷待ちは、すべて取り消されます'}
        />
        <CheckboxInput field={form.field('repeats')} label="最後の段階を繰り返す" span={2} />
        <CheckboxInput
          field={form.field('waits_for_files')}
          label="入金の取込を待つ"
          span={2}
          help="期限後の入金ファイルを取り込んでから送ります"
        />
        <TextInput
          field={form.field('days_to_pay')}
          label="お支払いまでの日数"
          help="督促の日から、新しい支払期限まで"
          {...DAYS}
        />
        <TextInput
          field={form.field('repeat_days')}
          label="最後の段階の間隔"
          help="手動で送り直すときも、この日数を空けます"
          {...DAYS}
        />
        <YenInput
          field={form.field('min_amount')}
          label="最低金額"
          required
          span={2}
          help="これより少ない未入金には、自動では送りません"
        />
      </Fields>
      <Box sx={{ display: 'flex', alignItems: 'center', gap: 1, borderBottom: 1, borderColor: 'divider' }}>
        <Tabs
          aria-label="段階"
          value={shown}
          onChange={(_, index: number) => setChosen(index)}
          variant="scrollable"
          sx={{ flex: 1 }}
        >
          {fields.map(({ id }, index) => (
            <Tab
              key={id}
              label={String(stages[index]?.name ?? '') || '新しい段階'}
              sx={hasFault(index) ? { color: 'error.main' } : undefined}
            />
          ))}
        </Tabs>
        <Button size="small" disabled={fields.length >= MAX_STAGES} onClick={addStage}>
          この後に段階を追加
        </Button>
        <Button size="small" color="error" disabled={fields.length === 1} onClick={() => remove(shown)}>
          この段階を削除
        </Button>
      </Box>
      {faulty >= 0 && !hasFault(shown) && (
        <Alert severity="error">{faulty + 1}番目の段階の入力を確かめてください。</Alert>
      )}
      {fields.map(({ id }, index) => (
        <div key={id} hidden={index !== shown}>
          <StageFields form={form} index={index} />
        </div>
      ))}
      <Typography variant="caption" color="textSecondary">
        段階と文面は、手動の督促にも使います。{'{状況}'}
        は、口座振替ができなかったか、入金を確認できていないかの一文です。福祉事務所あての文面は変わりません。
      </Typography>
    </FormDialog>
  );
}

function StageFields({ form, index }: { form: ApiForm<typeof saveSchedule>; index: number }): ReactElement {
  const isFirst = index === 0;
  return (
    <Fields>
      <TextInput field={form.field(`stages.${index}.name`)} label="段階の名前" required span={2} />
      <TextInput
        field={form.field(`stages.${index}.after_days`)}
        label={isFirst ? '支払期限から' : '前の督促から'}
        help={isFirst && '振替不能は、この日数を待ちません'}
        {...DAYS}
        unit="日後"
      />
      <SelectInput
        field={form.field(`stages.${index}.channel`)}
        label="方法"
        required
        span={2}
        options={ReminderChannel.options}
        help="SMS・メールが届かない方には書面で送ります"
      />
      <TextInput field={form.field(`stages.${index}.title`)} label="書面・メールの表題" required />
      <TextInput
        field={form.field(`stages.${index}.letter`)}
        label="書面・メールの本文"
        required
        rows={4}
        help={listed(LETTER_BLANKS)}
      />
      <TextInput
        field={form.field(`stages.${index}.sms`)}
        label="SMSの本文"
        required
        rows={2}
        help={listed(SMS_BLANKS)}
      />
    </Fields>
  );
}
