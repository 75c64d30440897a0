import { Box, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { findLetter, flagReturned, invoiceNumber } from '@shared/api/collection/mailing';
import { dateInJapan } from '@shared/japanese/calendar';
import { formatAddress, formatMonth } from '@shared/japanese/format';
import { useApi } from '@renderer/platform/queries';
import { Facts } from '@renderer/ui/facts';
import { DateInput } from '@renderer/ui/form/date-input';
import { FormDialog } from '@renderer/ui/form/form-dialog';
import { TextInput } from '@renderer/ui/form/inputs';
import { useApiForm, useValues } from '@renderer/ui/form/use-api-form';
import { useDebounced } from '@renderer/ui/use-debounced';

export function ReturnDialog({ onClose }: { onClose: () => void }): ReactElement {
  const today = dateInJapan(new Date());
  const form = useApiForm(flagReturned, {
    defaults: { number: '', returned_on: today, note: '' },
    success: '返送を登録しました。',
    onSaved: onClose,
  });
  const number = invoiceNumber.safeParse(useDebounced(useValues(form).number)).data;
  const letter = useApi(findLetter, number === undefined ? null : { number }, { quiet: true }).data?.data;

  return (
    <FormDialog form={form} title="返送を登録" action="登録する" onClose={onClose}>
      <Typography variant="body2">登録すると、この宛先への郵送を止めます。</Typography>
      <TextInput
        field={form.field('number')}
        label="請求書番号"
        required
        autoFocus
        help="先頭の0は省けます"
      />
      <Box aria-live="polite" sx={{ p: 2, bgcolor: 'background.default', borderRadius: 1 }}>
        <Facts
          items={{
            請求月: letter && formatMonth(letter.month),
            宛名: letter === null ? '該当する請求書はありません' : letter?.recipient_name,
            住所: letter && formatAddress(letter.recipient_postal_code, letter.recipient_address),
          }}
        />
      </Box>
      <DateInput field={form.field('returned_on')} label="返送日" required />
      <TextInput field={form.field('note')} label="メモ" help="「あて所に尋ねあたりません」など" />
    </FormDialog>
  );
}
