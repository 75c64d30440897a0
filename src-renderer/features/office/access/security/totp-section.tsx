import { Alert, Button, Divider, FormControlLabel, Stack, Switch, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { loadSession, useMay } from '@renderer/entities/login/login';
import { call } from '@renderer/platform/api';
import { refreshAll } from '@renderer/platform/queries';
import { confirm } from '@renderer/ui/confirm';
import { Section } from '@renderer/ui/page';
import { StatusChip } from '@renderer/ui/status-chip';
import { toast, toastError } from '@renderer/ui/toast';
import { requireTotp, type Security } from '@shared/api/office/account-security';
import { RecoveryCodesDialog } from './recovery-codes-dialog';
import { RenewCodesDialog, SetUpDialog, TurnOffDialog } from './totp-dialogs';

const FEW_CODES = 3;

export function TotpSection({ security }: { security: Security }): ReactElement {
  const { login, totp_enabled, totp_required, recovery_codes_left } = security;
  const mayRequire = useMay(requireTotp);
  const [dialog, setDialog] = useState<'setUp' | 'renew' | 'turnOff' | null>(null);
  const [codes, setCodes] = useState<string[] | null>(null);
  const close = (): void => setDialog(null);

  function showCodes(issued: string[]): void {
    close();
    setCodes(issued);
    loadSession().catch(toastError);
  }

  return (
    <Section
      title="2段階認証"
      actions={
        <StatusChip
          label={totp_enabled ? '設定済み' : '未設定'}
          tone={totp_enabled ? 'success' : 'neutral'}
        />
      }
    >
      <Stack spacing={2} useFlexGap>
        <Typography variant="body2">
          ログインのとき、パスワードに加えて、スマートフォンの認証アプリに表示される6桁のコードを使います。
          {totp_required && '運営会社の設定で必須になっています。'}
        </Typography>
        {totp_enabled && (
          <Alert role="note" severity={recovery_codes_left > FEW_CODES ? 'info' : 'warning'}>
            リカバリーコードは残り{recovery_codes_left}個です。
          </Alert>
        )}
        <Stack direction="row" spacing={1} useFlexGap sx={{ flexWrap: 'wrap' }}>
          <Button variant="outlined" onClick={() => setDialog('setUp')}>
            {totp_enabled ? '認証アプリを登録し直す' : '2段階認証を設定'}
          </Button>
          {totp_enabled && (
            <Button variant="outlined" onClick={() => setDialog('renew')}>
              リカバリーコードを再発行
            </Button>
          )}
          {totp_enabled && !totp_required && (
            <Button color="error" onClick={() => setDialog('turnOff')}>
              2段階認証を解除
            </Button>
          )}
        </Stack>
        {mayRequire && totp_enabled && (
          <>
            <Divider />
            <FormControlLabel
              label="本社と法人の全職員に、2段階認証を必須にする"
              slotProps={{ typography: { variant: 'body2' } }}
              control={
                <Switch
                  checked={totp_required}
                  onChange={(_, required) => void setRequired(required).catch(toastError)}
                />
              }
            />
          </>
        )}
      </Stack>
      {dialog === 'setUp' && <SetUpDialog onIssued={showCodes} onClose={close} />}
      {dialog === 'renew' && <RenewCodesDialog onIssued={showCodes} onClose={close} />}
      {dialog === 'turnOff' && <TurnOffDialog onClose={close} />}
      {codes && <RecoveryCodesDialog login={login} codes={codes} onClose={() => setCodes(null)} />}
    </Section>
  );
}

async function setRequired(totp_required: boolean): Promise<void> {
  const agreed = await confirm(
    totp_required
      ? {
          title: '2段階認証を必須にしますか？',
          body: '未設定の職員は、ログイン中の人も含めて、設定を終えるまでほかの操作ができなくなります。',
          action: '必須にする',
        }
      : {
          title: '2段階認証を任意にしますか？',
          body: '職員が自分で解除できるようになります。',
          action: '任意にする',
        },
  );
  if (!agreed) return;
  toast((await call(requireTotp, { totp_required })).message);
  refreshAll();
}
