import { Alert, Button, Typography } from '@mui/material';
import type { UseQueryResult } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useState, type ReactElement } from 'react';
import { call } from '@renderer/platform/api';
import { ApiError, messageOf } from '@renderer/platform/api-error';
import { useApi } from '@renderer/platform/queries';
import { Form, SubmitButton } from '@renderer/ui/form/form';
import { TextInput } from '@renderer/ui/form/inputs';
import type { FormState } from '@renderer/ui/form/use-api-form';
import { LinkButton } from '@renderer/ui/links';
import { Loaded } from '@renderer/ui/loaded';
import { CODE_MINUTES, getSmsCode, resendSmsCode, type CodeDelivery } from '@shared/api/office/sms-codes';
import { CallUs } from './call-us';
import { Panel } from './family-page';

interface CodeFormProps {
  token: string;
  /** A form with a `code` field, for the call that spends it. */
  form: FormState;
  /** Where the number was typed. */
  restartAt: string;
}

const TROUBLE: Partial<Record<CodeDelivery, string>> = {
  failed: '番号にお間違いがないか、SMSの受信を拒否する設定になっていないかをお確かめください。',
  delayed: 'こちらの不具合で、送信が止まっております。しばらくしてからお試しいただくか、お電話ください。',
};

/** How often to ask, for as long as the answer may still change. */
const ASK_AFTER_MS: Partial<Record<CodeDelivery, number>> = { sending: 700, sent: 4_000, delayed: 10_000 };

function useWatchDelivery({
  data,
  dataUpdatedAt,
  refetch,
}: UseQueryResult<{ data: { delivery: CodeDelivery } }>): void {
  const wait = data && ASK_AFTER_MS[data.data.delivery];
  useEffect(() => {
    if (wait === undefined) return;
    const timer = setTimeout(() => void refetch(), wait);
    return () => clearTimeout(timer);
  }, [wait, dataUpdatedAt, refetch]);
}

export function CodeForm({ token, form, restartAt }: CodeFormProps): ReactElement {
  const sent = useApi(getSmsCode, { token }, { quiet: true });
  useWatchDelivery(sent);
  const [outcome, setOutcome] = useState<{ severity: 'success' | 'error'; children: string } | null>(null);
  useCodeFromSms(form);

  async function resend(): Promise<void> {
    try {
      setOutcome({ severity: 'success', children: (await call(resendSmsCode, { token })).message });
      form.hook.resetField('code');
      await sent.refetch();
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
            {TROUBLE[data.delivery] ? (
              <Alert severity="error">
                末尾が <strong>{data.ending}</strong>{' '}
                の携帯電話に、ショートメッセージ（SMS）をお届けできませんでした。{TROUBLE[data.delivery]}
              </Alert>
            ) : (
              <Typography>
                末尾が <strong>{data.ending}</strong> の携帯電話に、ショートメッセージ（SMS）を
                {data.delivery === 'sending' ? 'お送りしています' : 'お送りしました'}
                。書かれている6桁の数字を、{CODE_MINUTES}分以内に入力してください。
              </Typography>
            )}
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
            {outcome && (outcome.severity === 'error' || !TROUBLE[data.delivery]) && <Alert {...outcome} />}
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
