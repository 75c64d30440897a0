import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import type { FieldValues } from 'react-hook-form';
import { Form, SubmitButton } from '@renderer/ui/form/form';
import { TextInput } from '@renderer/ui/form/inputs';
import { useApiForm, useValues } from '@renderer/ui/form/use-api-form';
import { checkUser, type EntryCustomer } from '@shared/api/families/entry';
import { Relationship } from '@shared/enums/people';
import { AddressInputs } from '../ui/address-inputs';
import { BirthdayInput } from '../ui/birthday-input';
import { Panel } from '../ui/family-page';
import { keep, typedIn, useKeepTyped } from './kept';
import { PlaceInputs, RelationshipInput } from './shared-inputs';

interface UserFormProps {
  /** Where what is typed is kept. */
  keptAs: string;
  defaults: FieldValues;
  /** The facility, if the ward is to be asked for. */
  customer?: EntryCustomer | null;
  /** The signer's number, when it is settled. They are then someone other than the user. */
  mobile?: string | null;
  onChecked: () => void | Promise<void>;
}

export function UserForm({ keptAs, defaults, customer, mobile, onChecked }: UserFormProps): ReactElement {
  const form = useApiForm(checkUser, {
    defaults: { ...defaults, ...typedIn(keptAs), ...(mobile && { mobile }) },
    unguarded: true,
    dropsHidden: true,
    async onSaved() {
      keep(keptAs, form.hook.getValues());
      await onChecked();
    },
  });
  useKeepTyped(keptAs, form);
  const signs = Number(useValues(form).relationship) === Relationship.self;

  return (
    <Form form={form}>
      <Panel title="入院・入所される方">
        <TextInput field={form.field('name')} label="お名前" help="例：山田 花子" required />
        <TextInput field={form.field('kana')} label="フリガナ" help="ひらがなでも入力できます" required />
        <BirthdayInput field={form.field('birthday')} label="生年月日" required />
        {customer && <PlaceInputs customer={customer} field={form.field} />}
      </Panel>
      <Panel title="お申込みになる方（あなた）">
        <Typography>ご契約者として、料金をお支払いいただく方です。</Typography>
        <RelationshipInput field={form.field('relationship')} self={!mobile} />
        {signs && (
          <AddressInputs postalCode={form.field('postal_code')} address={form.field('address')} required />
        )}
        {!mobile && (
          <TextInput
            field={form.field('mobile')}
            label="あなたの携帯番号"
            help="この番号に確認コードをお送りします"
            inputMode="tel"
            autoComplete="tel-national"
            required
          />
        )}
      </Panel>
      <SubmitButton size="large">入力内容の確認へ</SubmitButton>
    </Form>
  );
}
