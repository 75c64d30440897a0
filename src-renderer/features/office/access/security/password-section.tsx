import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { Fields, Form, SubmitButton } from '@renderer/ui/form/form';
import { PasswordInput } from '@renderer/ui/form/password-input';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { Section } from '@renderer/ui/page';
import { changePassword } from '@shared/api/office/account-security';

const BLANK = { password: '', new_password: '' };

export function PasswordSection({ login }: { login: string }): ReactElement {
  const form = useApiForm(changePassword, {
    defaults: BLANK,
    // A browser fills in the current password by itself, which is no edit to warn about.
    unguarded: true,
    success: ({ message }) => message,
    onSaved: (): void => form.hook.reset(BLANK),
  });
  return (
    <Section title="パスワード">
      <Form form={form}>
        <Typography variant="body2">
          {login} のパスワードを変更します。ほかの端末はログアウトされます。
        </Typography>
        <input hidden readOnly autoComplete="username" value={login} />
        <Fields>
          <PasswordInput field={form.field('password')} label="現在のパスワード" span={3} />
          <PasswordInput field={form.field('new_password')} label="新しいパスワード" span={3} isNew />
        </Fields>
        <SubmitButton sx={{ alignSelf: 'start' }}>パスワードを変更</SubmitButton>
      </Form>
    </Section>
  );
}
