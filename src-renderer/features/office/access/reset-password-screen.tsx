import { Alert, TextField } from '@mui/material';
import type { ReactElement } from 'react';
import { useNavigate, useParams } from 'react-router-dom';
import { ApiError } from '@renderer/platform/api-error';
import { useApi } from '@renderer/platform/queries';
import { Form, SubmitButton } from '@renderer/ui/form/form';
import { PasswordInput } from '@renderer/ui/form/password-input';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { LinkButton } from '@renderer/ui/links';
import { Loaded } from '@renderer/ui/loaded';
import { PublicPage } from '@renderer/ui/public-page';
import { checkPasswordLink, resetPassword } from '@shared/api/office/account-security';
import type { LoginType } from '@shared/enums/roles';
import { loginPath, pathTo } from '@shared/screens/screens';

export default function ResetPasswordScreen(): ReactElement {
  const { token = '' } = useParams();
  const link = useApi(checkPasswordLink, { token });
  // Not once the form is up: using the link is what ends it.
  if (!link.data && link.error instanceof ApiError && link.error.status === 422) {
    return (
      <PublicPage title="このリンクは使えません">
        <Alert severity="warning">有効期限が切れたか、すでに使われています。</Alert>
        <LinkButton to={pathTo('forgotPassword.company')} variant="contained">
          新しいリンクを受け取る
        </LinkButton>
      </PublicPage>
    );
  }
  return (
    <PublicPage title={link.data?.data.invitation ? 'はじめてのパスワード設定' : 'パスワードの設定'}>
      <Loaded query={link}>{({ data }) => <NewPasswordForm token={token} {...data} />}</Loaded>
    </PublicPage>
  );
}

function NewPasswordForm({
  token,
  login,
  type,
}: {
  token: string;
  login: string;
  type: LoginType;
}): ReactElement {
  const navigate = useNavigate();
  const form = useApiForm(resetPassword, {
    defaults: { token, new_password: '' },
    unguarded: true,
    success: 'パスワードを設定しました。新しいパスワードでログインしてください。',
    onSaved: () => navigate(loginPath(type), { replace: true }),
  });
  return (
    <Form form={form}>
      {/* An input, so that a password manager knows whose password it is saving. */}
      <TextField
        label="メールアドレス"
        value={login}
        autoComplete="username"
        slotProps={{ input: { readOnly: true, sx: { bgcolor: 'background.default' } } }}
      />
      <PasswordInput field={form.field('new_password')} label="新しいパスワード" isNew autoFocus />
      <SubmitButton>設定する</SubmitButton>
    </Form>
  );
}
