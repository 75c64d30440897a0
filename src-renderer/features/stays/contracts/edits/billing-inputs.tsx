import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { flushSync } from 'react-dom';
import { useWatch, type Path } from 'react-hook-form';
import { PostalAddressInputs } from '@renderer/entities/address/postal-address-inputs';
import { BankAccountInputs } from '@renderer/entities/bank/bank-account-inputs';
import { PaymentTypeInput } from '@renderer/entities/contract/payment-type-input';
import { useUser } from '@renderer/entities/login/login';
import { Fields } from '@renderer/ui/form/form';
import { SelectInput, TextInput } from '@renderer/ui/form/inputs';
import type { Field, FormState } from '@renderer/ui/form/use-api-form';
import type { SelectOptions } from '@renderer/ui/select';
import type { BillingFields } from '@shared/api/stays/contracts';
import { PaymentType } from '@shared/enums/billing';
import { BankAccountType, BillRecipient, MandateStatus } from '@shared/enums/contracts';
import { needsMandate } from '@shared/rules/payment-traits';

const NEW_MANDATE = { account_type: BankAccountType.ordinary, status: MandateStatus.requested };
const WHOLE_ROW = { gridColumn: 'span 6', justifySelf: 'start' };

interface BillingInputsProps {
  form: FormState & { field: (name: Path<BillingFields>) => Field };
  paymentTypes: SelectOptions;
}

/** How a contract is paid and where its bills go, for any form that has `billingFields`. */
export function BillingInputs({ form: { field, hook }, paymentTypes }: BillingInputsProps): ReactElement {
  const { payment_type, bill_recipient, mandate } = useWatch({
    control: hook.control,
  }) as Partial<BillingFields>;
  const isHeadOffice = useUser().customer === null;
  // An account on file stays in view whatever the method, so that it is never dropped unseen.
  const hadMandate = Boolean(hook.formState.defaultValues?.mandate);
  const toFamily = payment_type !== PaymentType.consolidated;

  function addMandate(): void {
    flushSync(() => hook.setValue('mandate', NEW_MANDATE, { shouldDirty: true }));
    hook.setFocus('mandate.bank_code');
  }

  return (
    <Fields>
      <PaymentTypeInput
        field={field('payment_type')}
        label="支払方法"
        required
        options={paymentTypes}
        span={3}
      />
      {toFamily && (
        <SelectInput
          field={field('bill_recipient')}
          label="請求書の送付先"
          required
          options={BillRecipient.options}
          span={3}
        />
      )}
      {toFamily && bill_recipient === BillRecipient.other && (
        <>
          <TextInput field={field('recipient_name')} label="宛名" required />
          <PostalAddressInputs
            postalCode={field('recipient_postal_code')}
            address={field('recipient_address')}
            prefix="宛先の"
          />
        </>
      )}
      {isHeadOffice && !mandate && needsMandate(payment_type) && (
        <Button variant="outlined" sx={WHOLE_ROW} onClick={addMandate}>
          振替口座を入力
        </Button>
      )}
      {mandate && (needsMandate(payment_type) || hadMandate) && (
        <>
          <BankAccountInputs field={(name) => field(`mandate.${name}`)} />
          <SelectInput
            field={field('mandate.status')}
            label="振替の手続き"
            required
            options={MandateStatus.options}
            span={2}
          />
          <Button
            size="small"
            color="error"
            sx={{ ...WHOLE_ROW, mt: -1 }}
            onClick={() => hook.setValue('mandate', null, { shouldDirty: true })}
          >
            振替口座を外す
          </Button>
        </>
      )}
      {isHeadOffice && (
        <TextInput field={field('note')} label="社内メモ" help="法人には表示されません" rows={2} />
      )}
    </Fields>
  );
}
