import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { Navigate, useNavigate, useParams } from 'react-router-dom';
import { Form, SubmitButton } from '@renderer/ui/form/form';
import { TextInput } from '@renderer/ui/form/inputs';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { checkContractor } from '@shared/api/families/entry';
import { familyPath } from '@shared/screens/family-screens';
import { AddressInputs } from '../ui/address-inputs';
import { Panel } from '../ui/family-page';
import { keep, typedIn, useKeepTyped } from './kept';
import { RelationshipInput } from './shared-inputs';
import { StepPage, stagesOf } from './step-page';
import { nextPath, useProgress } from './use-entry';

export default function ContractorScreen(): ReactElement {
  const { entry, customer } = useProgress();
  const { contractor, relationship } = entry;
  const id = Number(useParams().id);
  const navigate = useNavigate();
  const keptAs = `contractor ${id}`;
  const { name, kana, postal_code, address, phone } = contractor ?? {};
  const form = useApiForm(checkContractor, {
    defaults: {
      ...(kana && { name, kana, postal_code: postal_code ?? '', address: address ?? '', phone }),
      ...typedIn(keptAs),
      ...(relationship !== null && { relationship }),
      id,
    },
    unguarded: true,
    async onSaved() {
      keep(keptAs, form.hook.getValues());
      await navigate(familyPath('entry.contractor.confirm', { id }));
    },
  });
  useKeepTyped(keptAs, form);
  if (!entry.proved || id !== entry.user_id) return <Navigate to={nextPath(entry)} replace />;

  return (
    <StepPage stages={stagesOf(entry)} step="contractor" customer={customer}>
      <Form form={form}>
        <Panel title="お申込みになる方（あなた）">
          <Typography>ご請求や大切なお知らせの宛先になります。</Typography>
          <TextInput
            field={form.field('name')}
            label="お名前"
            help="例：山田 太郎"
            autoComplete="name"
            required
          />
          <TextInput field={form.field('kana')} label="フリガナ" help="ひらがなでも入力できます" required />
          {relationship === null && <RelationshipInput field={form.field('relationship')} self={false} />}
          <AddressInputs postalCode={form.field('postal_code')} address={form.field('address')} required />
          <TextInput
            field={form.field('phone')}
            label="ご自宅の電話番号"
            help="空欄でもかまいません"
            inputMode="tel"
          />
        </Panel>
        <SubmitButton size="large">入力内容の確認へ</SubmitButton>
      </Form>
    </StepPage>
  );
}
