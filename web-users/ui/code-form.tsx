import { Alert, Button, Typography } from '@mui/material';
import { useEffect, useEffectEvent, useState, type ReactElement } from 'react';
import { call } from '@renderer/platform/api';
import { ApiError, messageOf } from '@renderer/platform/api-error';
import { useApi } from '@renderer/platform/queries';
import { Form, SubmitButton } from '@renderer/ui/form/form';
import { TextInput } from '@renderer/ui/form/inputs';
import type { FormState } from '@renderer/ui/form/use-api-form';
import { LinkButton } from '@renderer/ui/links';
import { Loaded } from '@renderer/ui/loaded';
import { CODE_MINUTES, getSmsCode, resendSmsCode } from '@shared/api/sms-codes';
import { CallUs } from './call-us';
import { Panel } from './family-page';

interface CodeFormProps {
  token: string;
  /** A form with a `code` field, for the call that spends it. */
  form: FormState;
  /** Where the number was typed. */
  restartAt: string;
}

export function CodeForm({ token, form, restartAt }: CodeFormProps): ReactElement {
  const sent = useApi(getSmsCode, { token });
  const [outcome, setOutcome] = useState<{ severity: 'success' | 'error'; children: string } | null>(null);
  useCodeFromSms(form);

  async function resend(): Promise<void> {
    try {
      setOutcome({ severity: 'success', children: (await call(resendSmsCode, { token })).message });
      form.hook.resetField('code');
    } catch (error) {
      setOutcome({ severity: 'error', children: messageOf(error) });
    }
  }

  if (sent.error instanceof ApiError && sent.error.status === 404) {
    return (
      <Panel>
        <Typography>
          このページは有効期限が切れたか、確認がすでに済んでいます。お手数ですが、携帯番号の入力からやり直してください。
        </Typography>
        <LinkButton to={restartAt} variant="contained">
          携帯番号の入力へ
        </LinkButton>
      </Panel>
    );
  }
  return (
    <Loaded query={sent}>
      {({ data }) => (
        <>
          <Panel>
            <Typography>
              末尾が <strong>{data.ending}</strong>{' '}
              の携帯電話に、ショートメッセージ（SMS）をお送りしました。書かれている6桁の数字を、{CODE_MINUTES}
              分以内に入力してください。
            </Typography>
            <Form form={form}>
              <TextInput
                field={{ form, name: 'code' }}
                label="確認コード"
                inputMode="numeric"
                autoComplete="one-time-code"
                autoFocus
              />
              <SubmitButton>確認する</SubmitButton>
            </Form>
          </Panel>
          <Panel title="届かないとき">
            {outcome && <Alert {...outcome} />}
            <Button variant="outlined" onClick={() => void resend()}>
              もう一度送る
            </Button>
            <LinkButton to={restartAt}>携帯番号を直す</LinkButton>
            {data.demo && (
              <Button href="/outbox" target="_blank" color="secondary">
                デモの送信箱でコードを見る
              </Button>
            )}
            <CallUs phone={data.phone} />
          </Panel>
        </>
      )}
    </Loaded>
  );
}

/** Android offers the code through WebOTP. An iPhone needs only the input's `autocomplete`. */
function useCodeFromSms(form: FormState): void {
  const take = useEffectEvent((credential: Credential | null) => {
    if (!credential || !('code' in credential)) return;
    form.hook.setValue('code', credential.code);
    void form.submit();
  });
  useEffect(() => {
    if (!('OTPCredential' in window)) return;
    const waiting = new AbortController();
    const request = { otp: { transport: ['sms'] }, signal: waiting.signal };
    // Declining or leaving rejects it, and the code can still be typed.
    navigator.credentials.get(request).then(
      (credential) => take(credential),
      () => null,
    );
    return () => waiting.abort();
  }, []);
}
