import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { Form, SubmitButton } from '@renderer/ui/form/form';
import { PasswordInput } from '@renderer/ui/form/password-input';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { setFamilyPassword } from '@shared/api/families/accounts';
import { Panel } from '../ui/family-page';

/** For a login that a code has just opened. */
export function SetPasswordForm({
  mobile,
  onSaved,
}: {
  mobile: string;
  onSaved: () => void | Promise<void>;
}): ReactElement {
  const form = useApiForm(setFamilyPassword, {
    defaults: { new_password: '' },
    unguarded: true,
    success: ({ message }) => message,
    onSaved,
  });
  return (
    <Panel>
      <Typography>
        パスワードを決めておくと、次からは携帯番号とパスワードでログインできます。決めなくても、確認コードでログインできます。
      </Typography>
      <Form form={form}>
        {/* Lets the phone's password manager keep the pair. */}
        <input hidden readOnly autoComplete="username" value={mobile} />
        <PasswordInput field={form.field('new_password')} label="新しいパスワード" isNew />
        <SubmitButton>パスワードを設定する</SubmitButton>
      </Form>
    </Panel>
  );
}
