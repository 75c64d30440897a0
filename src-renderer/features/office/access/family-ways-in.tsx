import { Button, Stack } from '@mui/material';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { useWantedPath } from '@renderer/entities/login/wanted-path';
import { call } from '@renderer/platform/api';
import { messageOf } from '@renderer/platform/api-error';
import type { FormState } from '@renderer/ui/form/use-api-form';
import { LinkButton } from '@renderer/ui/links';
import { sendSignInCode } from '@shared/api/families/accounts';
import { familyPath } from '@shared/screens/family-screens';

/** The ways in that need no password. A code goes to the number typed in the login form. */
export function FamilyWaysIn({ form: { hook } }: { form: FormState }): ReactElement {
  const navigate = useNavigate();
  const from = useWantedPath();

  async function sendCode(): Promise<void> {
    const mobile = String(hook.getValues('login') ?? '');
    hook.clearErrors();
    try {
      const { data } = await call(sendSignInCode, { mobile });
      await navigate(familyPath('account.auth-login', data), { state: { from } });
    } catch (error) {
      const message = mobile === '' ? '確認コードをお送りする携帯番号を入力してください' : messageOf(error);
      hook.setError('login', { message }, { shouldFocus: true });
    }
  }

  return (
    <Stack spacing={1}>
      <Button variant="outlined" onClick={() => void sendCode()}>
        パスワードなしでログイン（SMS）
      </Button>
      <LinkButton to={familyPath('forgotPassword')}>パスワードをお忘れの方</LinkButton>
      <LinkButton to={familyPath('account.create')}>はじめての方（マイページの登録）</LinkButton>
    </Stack>
  );
}
