import { Alert, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useNavigate, useParams, useSearchParams } from 'react-router-dom';
import { loadSession, useUser } from '@renderer/entities/login/login';
import { useApi } from '@renderer/platform/queries';
import { Form, SubmitButton } from '@renderer/ui/form/form';
import { SelectInput, TextInput } from '@renderer/ui/form/inputs';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { toastError } from '@renderer/ui/toast';
import { getOwnPerson, updateOwnPerson, type OwnPerson } from '@shared/api/families/personal';
import { Gender } from '@shared/enums/people';
import { familyPath } from '@shared/screens/family-screens';
import { AddressInputs } from '../../ui/address-inputs';
import { BirthdayInput } from '../../ui/birthday-input';
import { Panel } from '../../ui/family-page';
import { RecordPage } from '../parts/record-page';

export default function PersonEditScreen(): ReactElement {
  const { id = '' } = useParams();
  const self = String(useUser().person_id) === id;
  // From a returned application, which still has to be sent.
  const correct = useSearchParams()[0].get('correct');
  const back =
    correct === null
      ? { to: familyPath(self ? 'users.contractor' : 'users.user', { id }), label: 'ご登録の情報' }
      : { to: familyPath('users.contracts.create', { correct, step: 'final' }), label: 'お申込みの最終確認' };
  return (
    <RecordPage query={useApi(getOwnPerson, { id }, { fresh: true })} back={back}>
      {(person) =>
        person.locked === null ? (
          <PersonForm person={person} self={self} doneAt={back.to} />
        ) : (
          <Alert severity="info">{person.locked}</Alert>
        )
      }
    </RecordPage>
  );
}

function PersonForm({
  person,
  self,
  doneAt,
}: {
  person: OwnPerson;
  self: boolean;
  doneAt: string;
}): ReactElement {
  const navigate = useNavigate();
  const { mobile, locked, gets_bills, signs, kana, ...fields } = person;
  const form = useApiForm(updateOwnPerson, {
    defaults: { ...fields, kana: kana ?? '' },
    keepsDraft: true,
    success: 'ご登録の情報を保存しました',
    async onSaved() {
      // The login carries the account holder's name.
      if (self) await loadSession().catch(toastError);
      await navigate(doneAt);
    },
  });
  return (
    <Form form={form}>
      <Panel>
        <TextInput field={form.field('name')} label="お名前" required />
        <TextInput field={form.field('kana')} label="フリガナ" required />
        <BirthdayInput field={form.field('birthday')} label="生年月日" />
        <SelectInput field={form.field('gender')} label="性別" options={Gender.options} />
      </Panel>
      <Panel>
        <AddressInputs
          postalCode={form.field('postal_code')}
          address={form.field('address')}
          required={gets_bills}
        />
        <TextInput
          field={form.field('phone')}
          label="電話番号"
          inputMode="tel"
          help={self && 'ログインに使う携帯番号は、前のページの「携帯番号を変える」から変えられます'}
        />
      </Panel>
      <Panel title="ご請求への影響">
        <Typography>
          {gets_bills
            ? '次に発行する請求書から、このお名前とご住所へお送りします。発行済みの請求書と料金は、変わりません。'
            : '料金と請求書のあて先は、変わりません。'}
        </Typography>
        <SubmitButton>この内容で保存する</SubmitButton>
      </Panel>
    </Form>
  );
}
