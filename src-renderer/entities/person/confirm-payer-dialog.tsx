import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { confirmPayer, type Hold } from '@shared/api/people/holds';
import { Facts } from '../../ui/facts';
import { Fields } from '../../ui/form/form';
import { FormDialog } from '../../ui/form/form-dialog';
import { CheckboxInput, TextInput } from '../../ui/form/inputs';
import { useApiForm } from '../../ui/form/use-api-form';

export function ConfirmPayerDialog({ hold, onClose }: { hold: Hold; onClose: () => void }): ReactElement {
  const { contract_id, contract_no, contract_version, payer_name, debit_holder, contractor_died } = hold;
  const form = useApiForm(confirmPayer, {
    defaults: { id: contract_id, version: contract_version, stop_debit: contractor_died },
    success: '保留を解除しました',
    onSaved: onClose,
  });
  return (
    <FormDialog form={form} title="支払者の確認" action="確認して保留を解除" onClose={onClose}>
      <Facts items={{ 契約番号: contract_no, 支払者: payer_name, 振替口座の名義: debit_holder ?? false }} />
      <Typography variant="body2">
        解除すると、この方への請求を再開します。別の方が支払うときは、先に契約者か送付先を変更してください。
      </Typography>
      <Fields>
        <TextInput field={form.field('note')} label="確認した相手と内容" required autoFocus />
        {debit_holder !== null && (
          <CheckboxInput
            field={form.field('stop_debit')}
            label="口座振替を停止する"
            disabled={contractor_died}
            help={
              contractor_died
                ? '契約者が亡くなっているため、停止します'
                : '亡くなった方の口座であれば、停止してください'
            }
          />
        )}
      </Fields>
    </FormDialog>
  );
}
