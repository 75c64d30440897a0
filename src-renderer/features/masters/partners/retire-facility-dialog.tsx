import { Box, Button, Typography } from '@mui/material';
import { useEffect, useEffectEvent, type ReactElement } from 'react';
import { EffectPanel } from '@renderer/entities/change/effect-view';
import type { RetireDialogProps } from '@renderer/entities/master/master-view';
import { call } from '@renderer/platform/api';
import { messageOf } from '@renderer/platform/api-error';
import { refreshAll, useApi } from '@renderer/platform/queries';
import { confirm } from '@renderer/ui/confirm';
import { DataTable } from '@renderer/ui/data-table';
import { DateInput, typedDate } from '@renderer/ui/form/date-input';
import { Fields } from '@renderer/ui/form/form';
import { FormDialog } from '@renderer/ui/form/form-dialog';
import { useApiForm, useValues } from '@renderer/ui/form/use-api-form';
import { toast, toastError } from '@renderer/ui/toast';
import { Yen } from '@renderer/ui/yen';
import type { MasterRow } from '@shared/api/kit/master';
import { leaveFacility, previewLeaving } from '@shared/api/stays/leave-facility';
import { customers } from '@shared/api/masters/partners';
import { dateInJapan } from '@shared/japanese/calendar';
import { formatMonth } from '@shared/japanese/format';

/** Ends the facility's stays with it, unless the clerk says that they run on. */
export function RetireFacilityDialog({
  row,
  onRetired,
  onClose,
}: RetireDialogProps<MasterRow>): ReactElement {
  const { id, version, name } = row;
  const form = useApiForm(leaveFacility, {
    defaults: { id, version, end_on: dateInJapan(new Date()) },
    success: '使用を停止しました',
    unguarded: true,
    // What is sent must be what has been shown.
    confirm: () => Promise.resolve(!preview.isFetching),
    onSaved: onRetired,
  });
  const end_on = typedDate(useValues(form).end_on);
  const preview = useApi(previewLeaving, end_on ? { id, end_on } : null, { quiet: true, fresh: true });
  const effect = preview.data?.data;
  const count = effect ? effect.ended + effect.cancelled : null;
  const follow = useEffectEvent(() => form.set('confirmed', count));
  useEffect(() => follow(), [count]);

  async function retireAlone(): Promise<void> {
    const question = {
      title: '契約を続けたまま停止しますか？',
      body: '新しい契約は登録できなくなります。利用中の契約には、終了を入力するまで請求を続けます。',
      action: '請求を続けて停止',
    };
    if (!(await confirm(question))) return;
    await call(customers.retire, { id, version, retired: true });
    toast('使用を停止しました');
    onRetired();
  }

  return (
    <FormDialog
      form={form}
      title={`「${name}」の使用を停止`}
      action={count ? `${count}件の契約を終了して停止` : '停止する'}
      destructive
      onClose={onClose}
    >
      <Typography variant="body2">
        新しい契約を登録できなくなり、利用中の契約は最終利用日で終了します。法人の使用は後から再開できますが、契約は戻りません。
      </Typography>
      <Fields>
        <DateInput
          field={form.field('end_on')}
          label="最終利用日"
          required
          autoFocus
          help="この日まで請求します"
          span={3}
        />
      </Fields>
      <EffectPanel>
        <Typography variant="body2" color={preview.isError ? 'error' : 'textPrimary'}>
          {preview.isError && messageOf(preview.error)}
          {count === 0 && 'この日より後に続く契約はありません。'}
          {effect && effect.ended > 0 && `${effect.ended}件の契約を終了します。`}
          {effect && effect.cancelled > 0 && `この日より後に始まる${effect.cancelled}件は取り消します。`}
        </Typography>
        {effect && effect.months.length > 0 && (
          <Box sx={{ mt: 1, bgcolor: 'background.paper' }}>
            <DataTable
              label="請求額への影響"
              rows={effect.months}
              columns={[
                { label: '利用月', nowrap: true, cell: ({ month }) => formatMonth(month) },
                {
                  label: '差額（税込）',
                  align: 'right',
                  cell: ({ before, after }) => <Yen amount={after - before} change />,
                },
              ]}
            />
          </Box>
        )}
      </EffectPanel>
      {count !== 0 && (
        <Button
          sx={{ alignSelf: 'start' }}
          onClick={() => void retireAlone().catch(toastError).finally(refreshAll)}
        >
          契約は終了せず、新しい受付だけを止める
        </Button>
      )}
    </FormDialog>
  );
}
