import { Box, Stack, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { renderSVG } from 'uqr';
import { FormDialog } from '@renderer/ui/form/form-dialog';
import { TextInput } from '@renderer/ui/form/inputs';
import { PasswordInput } from '@renderer/ui/form/password-input';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { beginTotp, confirmTotp, renewRecoveryCodes, turnOffTotp } from '@shared/api/office/account-security';
import type { Output } from '@shared/api/kit/endpoint';

type Authenticator = Output<typeof beginTotp>['data'];

interface IssuingProps {
  onIssued: (recoveryCodes: string[]) => void;
  onClose: () => void;
}

const NOTHING_TO_LOSE = { defaults: {}, unguarded: true };

export function SetUpDialog(props: IssuingProps): ReactElement {
  const [authenticator, setAuthenticator] = useState<Authenticator | null>(null);
  const form = useApiForm(beginTotp, { ...NOTHING_TO_LOSE, onSaved: ({ data }) => setAuthenticator(data) });
  if (authenticator) return <ScanDialog {...props} {...authenticator} />;
  return (
    <FormDialog form={form} title="2段階認証の設定" action="次へ" onClose={props.onClose}>
      <Typography variant="body2">本人確認のため、パスワードを入力してください。</Typography>
      <PasswordInput field={form.field('password')} label="パスワード" autoFocus />
    </FormDialog>
  );
}

function ScanDialog({ uri, secret, onIssued, onClose }: IssuingProps & Authenticator): ReactElement {
  const form = useApiForm(confirmTotp, {
    ...NOTHING_TO_LOSE,
    onSaved: ({ data }) => onIssued(data.recovery_codes),
  });
  return (
    <FormDialog form={form} title="認証アプリの登録" action="登録する" onClose={onClose}>
      <Typography variant="body2">
        認証アプリ（Google Authenticator
        など）でQRコードを読み取り、表示された6桁を入力してください。登録すると、ほかの端末はログアウトされます。
      </Typography>
      <Stack direction={{ xs: 'column', sm: 'row' }} spacing={2} sx={{ alignItems: 'center' }}>
        <img
          src={`data:image/svg+xml,${encodeURIComponent(renderSVG(uri, { border: 4 }))}`}
          alt="認証アプリに登録するQRコード"
          width={208}
          height={208}
        />
        <Typography variant="body2">
          読み取れないときは、このキーを入力します。
          <Box component="code" sx={{ display: 'block', mt: 1, maxWidth: '20ch', fontSize: '1rem' }}>
            {secret.match(/.{4}/g)?.join(' ')}
          </Box>
        </Typography>
      </Stack>
      <TextInput
        field={form.field('code')}
        label="確認コード"
        inputMode="numeric"
        autoComplete="one-time-code"
        autoFocus
      />
    </FormDialog>
  );
}

export function RenewCodesDialog({ onIssued, onClose }: IssuingProps): ReactElement {
  const form = useApiForm(renewRecoveryCodes, {
    ...NOTHING_TO_LOSE,
    onSaved: ({ data }) => onIssued(data.recovery_codes),
  });
  return (
    <FormDialog form={form} title="リカバリーコードの再発行" action="再発行する" onClose={onClose}>
      <Typography variant="body2">いまのリカバリーコードは、すべて使えなくなります。</Typography>
      <PasswordInput field={form.field('password')} label="パスワード" autoFocus />
    </FormDialog>
  );
}

export function TurnOffDialog({ onClose }: { onClose: () => void }): ReactElement {
  const form = useApiForm(turnOffTotp, {
    ...NOTHING_TO_LOSE,
    success: ({ message }) => message,
    onSaved: onClose,
  });
  return (
    <FormDialog form={form} title="2段階認証の解除" action="解除する" destructive onClose={onClose}>
      <Typography variant="body2">
        パスワードだけでログインできるようになります。リカバリーコードも使えなくなります。
      </Typography>
      <PasswordInput field={form.field('password')} label="パスワード" autoFocus />
    </FormDialog>
  );
}
