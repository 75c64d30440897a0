import { Button, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { call } from '@renderer/platform/api';
import { Form, SubmitButton } from '@renderer/ui/form/form';
import { TextInput } from '@renderer/ui/form/inputs';
import { PasswordInput } from '@renderer/ui/form/password-input';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { LinkButton } from '@renderer/ui/links';
import { toastError } from '@renderer/ui/toast';
import { logIn, type AuthUser } from '@shared/api/office/access';
import type { Output } from '@shared/api/kit/endpoint';
import { DEMO_PASSWORD } from '@shared/screens/demo-logins';
import { LoginType } from '@shared/enums/roles';
import { pathTo } from '@shared/screens/screens';
import { DemoLogins } from './demo-logins';
import { FamilyWaysIn } from './family-ways-in';

export type LoginAnswer = Output<typeof logIn>;
export interface Credentials {
  type: LoginType;
  login: string;
  password: string;
}

interface PasswordStepProps {
  type: LoginType;
  onAccepted: (answer: LoginAnswer, credentials: Credentials) => Promise<void>;
  onNeedsCode: (credentials: Credentials) => void;
}

export function PasswordStep({ type, onAccepted, onNeedsCode }: PasswordStepProps): ReactElement {
  const isFamily = type === LoginType.user;
  const typed = (): Credentials => form.hook.getValues() as Credentials;
  const form = useApiForm(logIn, {
    defaults: { type },
    unguarded: true,
    onSaved: (answer) => onAccepted(answer, typed()),
    onRefused({ errors }) {
      if ('code' in errors) onNeedsCode(typed());
    },
  });

  function signInAs(login: string): void {
    form.set('login', login);
    form.set('password', DEMO_PASSWORD);
    void form.submit();
  }

  return (
    <>
      <Form form={form}>
        <TextInput
          field={form.field('login')}
          label={isFamily ? '携帯番号' : 'メールアドレス'}
          inputMode={isFamily ? 'tel' : 'email'}
          autoComplete="username"
          autoFocus
        />
        <PasswordInput field={form.field('password')} label="パスワード" />
        <SubmitButton>ログイン</SubmitButton>
      </Form>
      {isFamily ? (
        <FamilyWaysIn form={form} />
      ) : (
        <LinkButton to={pathTo('forgotPassword.company', type === LoginType.customer ? { type } : {})}>
          パスワードを忘れた場合
        </LinkButton>
      )}
      <DemoLogins type={type} onPick={signInAs} />
    </>
  );
}

interface LaterStepProps {
  credentials: Credentials;
  onSignedIn: (user: AuthUser) => Promise<void>;
}

export function CodeStep({
  credentials,
  onSignedIn,
  onBack,
}: LaterStepProps & { onBack: () => void }): ReactElement {
  const [recovering, setRecovering] = useState(false);
  const form = useApiForm(logIn, {
    defaults: credentials,
    unguarded: true,
    onSaved: ({ data }) => onSignedIn(data),
  });
  const label = recovering ? 'リカバリーコード' : '確認コード';
  return (
    <Form form={form}>
      <Typography>
        {recovering
          ? '2段階認証の設定時に控えたコードを、1つ入力してください。'
          : '認証アプリに表示されている6桁の数字を入力してください。'}
      </Typography>
      <TextInput
        key={label}
        field={form.field('code')}
        label={label}
        inputMode={recovering ? 'text' : 'numeric'}
        autoComplete="one-time-code"
        autoFocus
      />
      <SubmitButton>ログイン</SubmitButton>
      <Button
        onClick={() => {
          form.hook.reset();
          setRecovering(!recovering);
        }}
      >
        {recovering ? '認証アプリを使う' : 'リカバリーコードを使う'}
      </Button>
      <Button onClick={onBack}>戻る</Button>
    </Form>
  );
}

export function CompanyStep({
  credentials,
  companies,
  onSignedIn,
}: LaterStepProps & Pick<LoginAnswer, 'companies'>): ReactElement {
  async function choose(company_id: number): Promise<void> {
    await onSignedIn((await call(logIn, { ...credentials, company_id })).data);
  }
  return (
    <>
      <Typography>複数の会社とご契約があります。ご覧になる会社をお選びください。</Typography>
      {companies.map(({ id, name }, index) => (
        <Button
          key={id}
          variant="outlined"
          autoFocus={index === 0}
          onClick={() => void choose(id).catch(toastError)}
        >
          {name}
        </Button>
      ))}
    </>
  );
}
