import { Alert, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { useSearchParams } from 'react-router-dom';
import { useApi } from '@renderer/platform/queries';
import { Form, SubmitButton } from '@renderer/ui/form/form';
import { TextInput } from '@renderer/ui/form/inputs';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { LinkButton } from '@renderer/ui/links';
import { Loaded } from '@renderer/ui/loaded';
import { PublicPage } from '@renderer/ui/public-page';
import { getResetAvailability, requestPasswordReset } from '@shared/api/office/account-security';
import { getSystemStatus } from '@shared/api/office/company';
import { LoginType } from '@shared/enums/roles';
import { loginPath, pathTo } from '@shared/screens/screens';

export default function ForgotPasswordScreen(): ReactElement {
  const [params] = useSearchParams();
  const type = params.get('type') === LoginType.customer ? LoginType.customer : LoginType.company;
  const availability = useApi(getResetAvailability, {});
  const system = useApi(getSystemStatus, {}).data?.data;
  return (
    <PublicPage title="パスワードの再発行">
      <Loaded query={availability}>
        {({ data }) =>
          data.by_mail ? (
            <RequestForm demo={system?.demo ?? false} />
          ) : (
            <Alert severity="info">
              メールでの再発行は使えません。{system?.company_name ?? '運営会社'}
              のシステム管理者にご連絡ください。
            </Alert>
          )
        }
      </Loaded>
      <LinkButton to={loginPath(type)}>ログイン画面へ戻る</LinkButton>
    </PublicPage>
  );
}

function RequestForm({ demo }: { demo: boolean }): ReactElement {
  const [outcome, setOutcome] = useState<string | null>(null);
  const form = useApiForm(requestPasswordReset, {
    defaults: {},
    unguarded: true,
    onSaved: ({ message }) => setOutcome(message),
  });
  if (outcome !== null) {
    return (
      <>
        <Alert severity="success">{outcome}</Alert>
        <Typography>
          リンクは1時間有効です。届かないときは、迷惑メールのフォルダーと、入力したアドレスを確かめてください。
        </Typography>
        {demo && (
          <LinkButton to={pathTo('outbox')} variant="contained">
            デモの送信箱を開く
          </LinkButton>
        )}
      </>
    );
  }
  return (
    <Form form={form}>
      <Typography>ログインに使うメールアドレスへ、新しいパスワードを設定するリンクを送ります。</Typography>
      <TextInput
        field={form.field('email')}
        label="メールアドレス"
        inputMode="email"
        autoComplete="username"
        autoFocus
      />
      <SubmitButton>メールを送る</SubmitButton>
    </Form>
  );
}
