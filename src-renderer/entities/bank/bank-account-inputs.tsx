import type { ReactElement } from 'react';
import { useWatch } from 'react-hook-form';
import { BankAccountType } from '@shared/enums/contracts';
import { YUCHO } from '@shared/japanese/bank-account';
import { parseFixedDigits } from '@shared/japanese/numbers';
import { SelectInput, TextInput } from '../../ui/form/inputs';
import type { Field } from '../../ui/form/use-api-form';
import { BankCodeInput } from './bank-code-input';

type Part = 'bank_code' | 'branch_code' | 'account_type' | 'account_number' | 'holder';

/** A bank account, in a `Fields` grid. It needs no login, so families' forms use it too. */
export function BankAccountInputs({ field }: { field: (name: Part) => Field }): ReactElement {
  const bank = field('bank_code');
  const typed: unknown = useWatch({ control: bank.form.hook.control, name: bank.name });
  const code = parseFixedDigits(typeof typed === 'string' ? typed : '', 4);
  const yucho = code.ok && code.value === YUCHO;
  return (
    <>
      <BankCodeInput field={bank} label="銀行コード" required span={2} />
      {yucho ? (
        <TextInput
          field={field('branch_code')}
          label="記号"
          required
          inputMode="numeric"
          span={2}
          help="5桁。振込用の店番でも可"
        />
      ) : (
        <BankCodeInput
          field={field('branch_code')}
          label="支店コード"
          required
          span={2}
          bankCode={code.ok ? code.value : null}
        />
      )}
      <SelectInput
        field={field('account_type')}
        label="預金種目"
        required
        options={BankAccountType.options}
        span={2}
      />
      <TextInput
        field={field('account_number')}
        label={yucho ? '番号' : '口座番号'}
        required
        inputMode="numeric"
        span={2}
      />
      <TextInput field={field('holder')} label="口座名義（カナ）" required span={2} />
    </>
  );
}
