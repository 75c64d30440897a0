import { Button, Typography } from '@mui/material';
import { useWatch, type Path } from 'react-hook-form';
import type { ReactElement } from 'react';
import { flushSync } from 'react-dom';
import { BankAccountType, MandateStatus } from '@shared/enums/contracts';
import type { NamedPayerFields, PayerDetail } from '@shared/api/billing/payers';
import { formatAccount } from '@shared/japanese/bank-account';
import { needsMandate } from '@shared/rules/payment-traits';
import type { Field, FormState } from '@renderer/ui/form/use-api-form';
import { SelectInput } from '@renderer/ui/form/inputs';
import { BankAccountInputs } from '../bank/bank-account-inputs';

const NEW_MANDATE = { account_type: BankAccountType.ordinary, status: MandateStatus.requested };
const WHOLE_ROW = { gridColumn: 'span 6', justifySelf: 'start' };

/** False for a payer that neither has an account nor needs one. */
export function describeMandate({
  mandate,
  payment_type,
}: Pick<PayerDetail, 'mandate' | 'payment_type'>): string | false {
  if (!mandate) return needsMandate(payment_type) && '未登録';
  const account = formatAccount(mandate, BankAccountType.labelOf(mandate.account_type));
  return `${account}\n${mandate.holder}（${MandateStatus.labelOf(mandate.status)}）`;
}

interface MandateInputsProps {
  form: FormState & { field: (name: Path<Pick<NamedPayerFields, 'mandate'>>) => Field };
  needed: boolean;
}

export function MandateInputs({ form: { field, hook }, needed }: MandateInputsProps): ReactElement | null {
  const mandate: unknown = useWatch({ control: hook.control, name: 'mandate' });
  // An account on file stays in view whatever the method, so that it is never dropped unseen.
  const hadMandate = Boolean(hook.formState.defaultValues?.mandate);

  function add(): void {
    flushSync(() => hook.setValue('mandate', NEW_MANDATE, { shouldDirty: true }));
    hook.setFocus('mandate.bank_code');
  }

  if (!needed && !(mandate && hadMandate)) return null;
  return mandate ? (
    <>
      <BankAccountInputs field={(name) => field(`mandate.${name}`)} />
      <SelectInput
        field={field('mandate.status')}
        label="振替の手続き"
        required
        options={MandateStatus.options}
        span={2}
      />
      <Typography variant="body2" color="textSecondary" sx={WHOLE_ROW}>
        依頼中の口座は、「口座振替」の画面から依頼書を郵送します。有効になるまでは、払込票などでのお支払いです。
      </Typography>
      <Button
        size="small"
        color="error"
        sx={{ ...WHOLE_ROW, mt: -1 }}
        onClick={() => hook.setValue('mandate', null, { shouldDirty: true })}
      >
        振替口座を外す
      </Button>
    </>
  ) : (
    <Button variant="outlined" sx={WHOLE_ROW} onClick={add}>
      振替口座を入力
    </Button>
  );
}
