import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { customerSource } from '@renderer/entities/customer/customer-picker';
import { DateInput } from '@renderer/ui/form/date-input';
import { Fields } from '@renderer/ui/form/form';
import { FormDialog } from '@renderer/ui/form/form-dialog';
import { PickerInput } from '@renderer/ui/form/inputs';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { copyPriceList } from '@shared/api/masters/offers';
import { monthStart } from '../prices/price-inputs';

export function CopyDialog({
  customerId,
  onClose,
}: {
  customerId: number;
  onClose: () => void;
}): ReactElement {
  const form = useApiForm(copyPriceList, {
    defaults: { id: customerId, valid_from: monthStart(0) },
    success: ({ data }) => `メニューを${data.added}件追加しました`,
    onSaved: onClose,
  });
  return (
    <FormDialog form={form} title="ほかの法人の料金表をコピー" action="コピー" onClose={onClose}>
      <Typography variant="body2">
        コピー元で使用中のメニューを、説明と単価（予定している改定を含む）ごと追加します。この法人にすでにあるメニューは変わりません。
      </Typography>
      <Fields>
        <PickerInput
          field={form.field('source_id')}
          label="コピー元の法人"
          source={customerSource}
          required
          autoFocus
          span={4}
        />
        <DateInput field={form.field('valid_from')} label="適用開始日" required span={2} />
      </Fields>
    </FormDialog>
  );
}
