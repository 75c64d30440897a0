import { Alert } from '@mui/material';
import { useEffect, useMemo, useState, type ReactElement } from 'react';
import { getReminderPdf, previewReminders, sendReminders } from '@shared/api/collection/arrears';
import { ReminderChannel } from '@shared/enums/arrears';
import { fetchFile } from '@renderer/platform/api';
import { platform } from '@renderer/platform/platform';
import { useApi } from '@renderer/platform/queries';
import { Fields } from '@renderer/ui/form/form';
import { FormDialog } from '@renderer/ui/form/form-dialog';
import { SelectInput } from '@renderer/ui/form/inputs';
import { useApiForm, useValues } from '@renderer/ui/form/use-api-form';
import { Loaded } from '@renderer/ui/loaded';
import { toastError } from '@renderer/ui/toast';
import { ReminderPreviewView } from './reminder-preview';

interface RemindDialogProps {
  /** A `payer_id`, or the filters of the list. */
  whom: Record<string, string | number>;
  onClose: () => void;
}

export function RemindDialog({ whom, onClose }: RemindDialogProps): ReactElement {
  const form = useApiForm(sendReminders, {
    defaults: { channel: ReminderChannel.letter, payer_ids: [] },
    unguarded: true,
    success: ({ data: { sent, left_out } }): string =>
      (isLetter
        ? `督促状を${sent}件作成しました。印刷して郵送してください。`
        : `${ReminderChannel.labelOf(channel)}を${sent}件送ります。`) +
      (left_out > 0 ? `状況が変わった${left_out}件は除きました。` : ''),
    onSaved({ data: { id } }): void {
      onClose();
      if (!isLetter) return;
      fetchFile(getReminderPdf, { id, whole_run: true })
        .then((file) => platform().save(file))
        .catch(toastError);
    },
  });
  const channel = (useValues(form).channel ?? ReminderChannel.letter) as ReminderChannel;
  const isLetter: boolean = channel === ReminderChannel.letter;
  const query = useApi(previewReminders, { ...whom, channel }, { fresh: true });
  const [chosen, setUnticked] = useState<readonly number[] | null>(null);

  // Only those on screen and ticked are sent to, whoever else has come to match the filters.
  const ready = query.data?.data.ready;
  const unticked = useMemo(
    () => chosen ?? (ready ?? []).flatMap(({ payer, caution }) => (caution === null ? [] : payer.id)),
    [chosen, ready],
  );
  const { hook } = form;
  useEffect(() => {
    const ids = (ready ?? []).map(({ payer }) => payer.id).filter((id) => !unticked.includes(id));
    hook.setValue('payer_ids', ids);
  }, [hook, ready, unticked]);

  return (
    <FormDialog
      wide
      form={form}
      title="督促の確認"
      action={isLetter ? '督促状を作成' : `${ReminderChannel.labelOf(channel)}を送信`}
      onClose={onClose}
    >
      <Fields>
        <SelectInput
          field={form.field('channel')}
          label="方法"
          required
          span={2}
          options={ReminderChannel.options}
        />
      </Fields>
      <Loaded query={query}>
        {({ data }) => (
          <>
            {data.closed && <Alert severity="warning">{data.closed}</Alert>}
            <ReminderPreviewView preview={data} unticked={unticked} onChange={setUnticked} />
          </>
        )}
      </Loaded>
    </FormDialog>
  );
}
