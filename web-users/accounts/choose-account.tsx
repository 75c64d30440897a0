import { Alert, Button, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { call } from '@renderer/platform/api';
import { useApi } from '@renderer/platform/queries';
import { Form, SubmitButton } from '@renderer/ui/form/form';
import { TextInput } from '@renderer/ui/form/inputs';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { toastError } from '@renderer/ui/toast';
import type { AuthUser } from '@shared/api/office/access';
import { getSystemStatus } from '@shared/api/office/company';
import {
  claimAccount,
  createAccount,
  signInWithTicket,
  type ProvedNumber,
} from '@shared/api/families/accounts';
import { BirthdayInput } from '../ui/birthday-input';
import { CallUs } from '../ui/call-us';
import { FamilyPage, Panel } from '../ui/family-page';

interface StepProps {
  proof: ProvedNumber;
  onSignedIn: (user: AuthUser) => Promise<void>;
}

export function ChooseAccount({ restartAt, ...step }: StepProps & { restartAt: string }): ReactElement {
  const { companies, birthdays, lacks_birthday } = step.proof;
  const system = useApi(getSystemStatus, {}, { quiet: true }).data?.data;
  return (
    <FamilyPage title="携帯番号を確認しました" back={{ to: restartAt, label: '最初からやり直す' }}>
      {birthdays > 0 && <Claim {...step} />}
      {lacks_birthday && (
        <Alert severity="info">
          ご利用者の生年月日をお伺いしていないため、ここでは確認できないご契約があります。お電話で生年月日をお知らせください。
        </Alert>
      )}
      {companies.length > 0 && <Companies {...step} />}
      {companies.length === 0 && birthdays === 0 && !lacks_birthday && <Create {...step} />}
      {system && <CallUs phone={system.phone} />}
    </FamilyPage>
  );
}

function Claim({ proof: { ticket, birthdays: count }, onSignedIn }: StepProps): ReactElement {
  const blanks = Array.from({ length: count }, () => '');
  const form = useApiForm(claimAccount, {
    defaults: { ticket, birthdays: blanks },
    unguarded: true,
    onSaved: ({ data }) => onSignedIn(data),
  });
  return (
    <Panel title="ご契約の確認">
      <Typography>
        ご本人確認のため、入院セットをお使いの方の生年月日を入力してください。
        {count > 1 && '順番は問いません。'}
      </Typography>
      <Form form={form}>
        {blanks.map((_, index) => (
          <BirthdayInput
            key={index}
            field={form.field(`birthdays.${index}`)}
            label={count > 1 ? `${index + 1}人目の生年月日` : 'ご利用者の生年月日'}
          />
        ))}
        <SubmitButton>確認する</SubmitButton>
      </Form>
    </Panel>
  );
}

function Companies({ proof: { ticket, companies, birthdays }, onSignedIn }: StepProps): ReactElement {
  async function choose(company_id: number): Promise<void> {
    await onSignedIn((await call(signInWithTicket, { ticket, company_id })).data);
  }
  return (
    <Panel title={birthdays > 0 ? 'このままログインする' : 'ご覧になるマイページ'}>
      {companies.map(({ id, name }) => (
        <Button key={id} variant="outlined" onClick={() => void choose(id).catch(toastError)}>
          {name}のマイページへ
        </Button>
      ))}
    </Panel>
  );
}

function Create({ proof: { ticket }, onSignedIn }: StepProps): ReactElement {
  const form = useApiForm(createAccount, {
    defaults: { ticket },
    unguarded: true,
    onSaved: ({ data }) => onSignedIn(data),
  });
  return (
    <Panel title="マイページを新しく作る">
      <Typography>
        この携帯番号でのご契約は見つかりませんでした。すでにご利用中の方は、お電話で携帯番号をお知らせください。これからお申込みの方は、お名前を入力してください。
      </Typography>
      <Form form={form}>
        <TextInput
          field={form.field('name')}
          label="あなたのお名前"
          help="例：山田 太郎"
          autoComplete="name"
        />
        <TextInput field={form.field('kana')} label="フリガナ" help="ひらがなでも入力できます" />
        <SubmitButton>マイページを作る</SubmitButton>
      </Form>
    </Panel>
  );
}
