import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { setFileSent, setRunSent, type PrintFile } from '@shared/api/collection/mailing';
import { dateInJapan, type Month } from '@shared/japanese/calendar';
import { DateInput } from '@renderer/ui/form/date-input';
import { FormDialog } from '@renderer/ui/form/form-dialog';
import { useApiForm } from '@renderer/ui/form/use-api-form';

export function FileSentDialog({ file, onClose }: { file: PrintFile; onClose: () => void }): ReactElement {
  const today = dateInJapan(new Date());
  const form = useApiForm(setFileSent, {
    defaults: { id: file.id, sent_on: file.sent_on ?? today },
    success: '発送日を保存しました。',
    onSaved: onClose,
  });
  return (
    <FormDialog form={form} title={`No.${file.number}の発送日`} action="保存する" onClose={onClose}>
      <Typography variant="body2">空欄で保存すると、未発送に戻ります。</Typography>
      <DateInput field={form.field('sent_on')} label="発送日" autoFocus />
    </FormDialog>
  );
}

interface RunSentProps {
  month: Month;
  count: number;
  onClose: () => void;
}

export function RunSentDialog({ month, count, onClose }: RunSentProps): ReactElement {
  const today = dateInJapan(new Date());
  const form = useApiForm(setRunSent, {
    defaults: { month, sent_on: today },
    success: '発送日を登録しました。',
    onSaved: onClose,
  });
  return (
    <FormDialog form={form} title="発送日をまとめて登録" action="登録する" onClose={onClose}>
      <Typography variant="body2">出力済みで発送日のないファイル（{count}個）に登録します。</Typography>
      <DateInput field={form.field('sent_on')} label="発送日" required autoFocus />
    </FormDialog>
  );
}
