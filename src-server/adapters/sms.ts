// Twilio's SDK is tens of megabytes, and this is the one call that is needed.
import * as z from 'zod';
import type { SendFailure } from './send-failure';

export interface SmsSettings {
  apiUrl: string;
  accountSid: string;
  authToken: string;
  /** A number, a sender name, or a messaging service's SID. */
  from: string;
}

export interface Sms {
  /** A Japanese mobile number, in digits. */
  to: string;
  text: string;
  /** How long Twilio may go on trying. */
  validForSeconds?: number;
}

// Far shorter than the outbox's hold on a message, so that a slow attempt never overlaps the next.
const TIMEOUT_MS = 20_000;
const LONGEST_VALIDITY_SECONDS = 36_000;
/** Faults in the account or the sender. The message can go once they are mended. */
const FAULTS_IN_SETTINGS = [21212, 21408, 21606, 21608];

const errorBody = z.object({ code: z.int(), message: z.string() });

/** Hands one message to Twilio. Null means that it was queued there. */
export async function sendSms(
  settings: SmsSettings,
  { to, text, validForSeconds }: Sms,
): Promise<SendFailure | null> {
  const { apiUrl, accountSid, authToken, from } = settings;
  const seconds = Math.min(Math.ceil(validForSeconds ?? Infinity), LONGEST_VALIDITY_SECONDS);
  try {
    const response = await fetch(`${apiUrl}/2010-04-01/Accounts/${accountSid}/Messages.json`, {
      method: 'POST',
      headers: { authorization: `Basic ${Buffer.from(`${accountSid}:${authToken}`).toString('base64')}` },
      body: new URLSearchParams({
        To: `+81${to.slice(1)}`,
        [/^MG[0-9a-f]{32}$/i.test(from) ? 'MessagingServiceSid' : 'From']: from,
        Body: text,
        ValidityPeriod: String(Math.max(seconds, 1)),
      }),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const body: unknown = await response.json().catch(() => null);
    if (response.ok) return null;

    const refusal = errorBody.safeParse(body).data;
    return {
      permanent:
        response.status === 400 && refusal !== undefined && !FAULTS_IN_SETTINGS.includes(refusal.code),
      code: `HTTP ${response.status}${refusal ? ` ${refusal.code}` : ''}`,
      detail: refusal ? `${refusal.code} ${refusal.message}` : `HTTP ${response.status}`,
    };
  } catch (error) {
    return { permanent: false, code: 'ECONNECTION', detail: String(error) };
  }
}
