import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { useUser } from '@renderer/entities/login/login';
import { useApi } from '@renderer/platform/queries';
import { Form, SubmitButton } from '@renderer/ui/form/form';
import { TextInput } from '@renderer/ui/form/inputs';
import { PasswordInput } from '@renderer/ui/form/password-input';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { Loaded } from '@renderer/ui/loaded';
import { logIn } from '@shared/api/office/access';
import { getFamilyAccount, requestMobileChange } from '@shared/api/families/accounts';
import { LoginType } from '@shared/enums/roles';
import { familyPath } from '@shared/screens/family-screens';
import { HOME } from '../ui/back';
import { FamilyPage, Panel } from '../ui/family-page';
import { CodeButton } from './code-button';

export default function MobileChangeScreen(): ReactElement {
  return (
    <FamilyPage back={HOME}>
      <Loaded query={useApi(getFamilyAccount, {}, { fresh: true })}>
        {({ data }) => (data.may_change_mobile ? <NewNumber {...data} /> : <SignInAgain {...data} />)}
      </Loaded>
    </FamilyPage>
  );
}

function SignInAgain({ mobile, has_password }: { mobile: string; has_password: boolean }): ReactElement {
  const { company_id } = useUser();
  const form = useApiForm(logIn, {
    defaults: { type: LoginType.user, login: mobile, password: '', company_id },
    unguarded: true,
  });
  return (
    <Panel title="ご本人確認">
      <Typography>大切なお手続きのため、もう一度ログインしてください。</Typography>
      {has_password && (
        <Form form={form}>
          <PasswordInput field={form.field('password')} label="パスワード" />
          <SubmitButton>次へ</SubmitButton>
        </Form>
      )}
      <CodeButton mobile={mobile} variant={has_password ? 'outlined' : 'contained'}>
        現在の番号で確認コードを受け取る
      </CodeButton>
      <Typography color="textSecondary">ログインし直せないときは、お電話で変更を承ります。</Typography>
    </Panel>
  );
}

function NewNumber({ mobile }: { mobile: string }): ReactElement {
  const navigate = useNavigate();
  const form = useApiForm(requestMobileChange, {
    defaults: {},
    unguarded: true,
    onSaved: ({ data }) => navigate(familyPath('users.mobile-change.auth-sms', data)),
  });
  return (
    <Panel>
      <Typography>現在の番号は {mobile} です。変更後は、新しい番号でログインしてください。</Typography>
      <Form form={form}>
        <TextInput
          field={form.field('mobile')}
          label="新しい携帯番号"
          inputMode="tel"
          autoComplete="tel-national"
        />
        <SubmitButton>確認コードを受け取る</SubmitButton>
      </Form>
    </Panel>
  );
}
