import { Button, TextField } from '@mui/material';
import type { ReactElement } from 'react';
import { useWatch } from 'react-hook-form';
import { useApi } from '@renderer/platform/queries';
import { SelectInput, TextInput } from '@renderer/ui/form/inputs';
import type { Field } from '@renderer/ui/form/use-api-form';
import { useField, type InputProps } from '@renderer/ui/form/use-field';
import { useDebounced } from '@renderer/ui/use-debounced';
import { findBanks } from '@shared/api/people/lookups';
import { BankAccountType } from '@shared/enums/contracts';
import { YUCHO } from '@shared/japanese/bank-account';
import { parseFixedDigits } from '@shared/japanese/numbers';
import { toHalfWidth } from '@shared/japanese/text';

const OFFERED = 6;

type Part = 'bank_code' | 'branch_code' | 'account_type' | 'account_number' | 'holder';

/** A bank account for people who know their bank's name and not its code. */
export function BankInputs({ field }: { field: (name: Part) => Field }): ReactElement {
  const bank = field('bank_code');
  const typed: unknown = useWatch({ control: bank.form.hook.control, name: bank.name });
  const code = parseFixedDigits(typeof typed === 'string' ? typed : '', 4);
  const yucho = code.ok && code.value === YUCHO;
  return (
    <>
      <OfficeInput field={bank} label="金融機関" help="名前の一部か、4桁のコードを入力してください" />
      {yucho ? (
        <TextInput
          field={field('branch_code')}
          label="記号（5桁）"
          help="キャッシュカードや通帳にあります。振込用の店番（3桁）でもかまいません"
          required
          inputMode="numeric"
        />
      ) : (
        <OfficeInput
          field={field('branch_code')}
          label="支店"
          help="名前の一部か、3桁の店番号を入力してください"
          bankCode={code.ok ? code.value : null}
        />
      )}
      <SelectInput
        field={field('account_type')}
        label="預金の種類"
        required
        options={BankAccountType.options}
      />
      <TextInput
        field={field('account_number')}
        label={yucho ? '番号' : '口座番号'}
        required
        inputMode="numeric"
      />
      <TextInput field={field('holder')} label="口座名義（カナ）" help="例：ヤマダ タロウ" required />
    </>
  );
}

/** `bankCode` makes it a branch's. The matches are buttons in the page, which a phone's keyboard cannot hide. */
function OfficeInput({ bankCode, ...props }: InputProps & { bankCode?: string | null }): ReactElement {
  const { text, setValue, wrapper } = useField({ ...props, required: true });
  const q = useDebounced(text.trim(), 200);
  const asked = q === '' || bankCode === null ? null : { q, bank_code: bankCode };
  const answer = useApi(findBanks, asked, { quiet: true }).data?.data;
  const found = q === text.trim() ? answer : undefined;
  const isCode = /^\d+$/.test(toHalfWidth(text));
  const offered = isCode ? [] : (found ?? []).slice(0, OFFERED);

  function help(): typeof wrapper.helperText {
    if (offered.length > 0) return '下の候補からお選びください';
    if (wrapper.error || !found) return wrapper.helperText;
    return found[0] ? <strong>{found[0].name}</strong> : '見つかりません。通帳をお確かめください';
  }
  return (
    <>
      <TextField
        {...wrapper}
        helperText={help()}
        autoComplete="off"
        value={text}
        onChange={({ target }) => setValue(target.value)}
        slotProps={{ inputLabel: { shrink: true }, htmlInput: { maxLength: 40 } }}
      />
      {offered.map(({ code, name }) => (
        <Button key={code} variant="outlined" onClick={() => setValue(code)}>
          {name}（{code}）
        </Button>
      ))}
    </>
  );
}
