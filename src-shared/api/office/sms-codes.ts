import * as z from 'zod';
import { done, endpoint, record } from '../kit/endpoint';
import * as field from '../kit/fields';

export const CODE_MINUTES = 10;

export const secret = z.string().min(1).max(100);
/** What every call that spends a code takes. */
export const typedCode = z.object({ token: secret, code: field.oneTimeCode });
export const codeSent = record(z.object({ token: z.string() }));

/** `sent` is taken by Twilio and not yet known to have arrived. `delayed` is a fault on our side, not in the number. */
const delivery = z.enum(['sending', 'sent', 'delivered', 'delayed', 'failed']);
export type CodeDelivery = z.output<typeof delivery>;

export const getSmsCode = endpoint({
  name: 'smsCodes.get',
  title: '確認コードの送信先を表示',
  method: 'GET',
  path: '/api/sms-codes/:token',
  who: 'public',
  input: z.object({ token: secret }),
  output: record(z.object({ ending: z.string(), phone: z.string().nullable(), delivery, demo: z.boolean() })),
});

export const resendSmsCode = endpoint({
  name: 'smsCodes.resend',
  title: '確認コードを再送',
  method: 'POST',
  path: '/api/sms-codes/:token/resend',
  who: 'public',
  input: z.object({ token: secret }),
  output: done,
});
