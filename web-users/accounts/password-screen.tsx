import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { useApi } from '@renderer/platform/queries';
import { Form, SubmitButton } from '@renderer/ui/form/form';
import { PasswordInput } from '@renderer/ui/form/password-input';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { LinkButton } from '@renderer/ui/links';
import { Loaded } from '@renderer/ui/loaded';
import { changePassword } from '@shared/api/office/account-security';
import { getFamilyAccount } from '@shared/api/families/accounts';
import { HOME } from '../ui/back';
import { FamilyPage, Panel } from '../ui/family-page';
import { CodeButton } from './code-button';
import { SetPasswordForm } from './set-password-form';

export default function PasswordScreen(): ReactElement {
  const navigate = useNavigate();
  const account = useApi(getFamilyAccount, {}, { fresh: true });
  const done = (): void => void navigate(HOME.to, { replace: true });
  return (
    <FamilyPage
      title={account.data?.data.has_password === false ? 'パスワードの設定' : undefined}
      back={HOME}
    >
      <Loaded query={account}>
        {({ data: { mobile, has_password, may_set_password } }) =>
          may_set_password ? (
            <>
              <SetPasswordForm mobile={mobile} onSaved={done} />
              <LinkButton to={HOME.to}>{has_password ? '変更せずに' : '設定せずに'}マイページへ</LinkButton>
            </>
          ) : has_password ? (
            <>
              <ChangeForm onSaved={done} />
              <CodeButton mobile={mobile}>現在のパスワードをお忘れの方</CodeButton>
            </>
          ) : (
            <Panel>
              <Typography>ご本人確認のため、{mobile} に確認コードをお送りします。</Typography>
              <CodeButton mobile={mobile} variant="contained">
                確認コードを受け取る
              </CodeButton>
            </Panel>
          )
        }
      </Loaded>
    </FamilyPage>
  );
}

function ChangeForm({ onSaved }: { onSaved: () => void }): ReactElement {
  const form = useApiForm(changePassword, {
    defaults: { password: '', new_password: '' },
    unguarded: true,
    success: ({ message }) => message,
    onSaved,
  });
  return (
    <Panel>
      <Form form={form}>
        <PasswordInput field={form.field('password')} label="現在のパスワード" />
        <PasswordInput field={form.field('new_password')} label="新しいパスワード" isNew />
        <SubmitButton>パスワードを変更する</SubmitButton>
      </Form>
    </Panel>
  );
}
