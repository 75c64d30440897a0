// Twilio's SDK is tens of megabytes, and three calls and a signature are all that is needed.
import { createHmac, timingSafeEqual } from 'node:crypto';
import * as z from 'zod';
import type { Handover, SendFailure } from './send-failure';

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
  validForSeconds: number;
  /** Where Twilio is to say what became of it. */
  reportTo: string | null;
}

/** What Twilio knows of a message that it took. */
export type SmsReport = { providerId: string } & (
  { state: 'pending' | 'delivered' } | { state: 'failed'; failure: SendFailure }
);

// Far shorter than the outbox's hold on a message, so that a slow attempt never overlaps the next.
const TIMEOUT_MS = 20_000;
const LONGEST_VALIDITY_SECONDS = 36_000;
const UNUSABLE_CALLBACK = 21609;
const ACCOUNT_SUSPENDED = 30002;
/** Listed, so that a refusal that is not known here holds the queue and loses nothing. */
const FAULTS_IN_MESSAGE = [
  21211, 21214, 21217, 21265, 21266, 21268, 21602, 21604, 21610, 21614, 21617, 21635,
];
/** Too many at once, or too long in Twilio's queue. */
const PASSING_FAULTS = [20429, 21611, 30001, 30022, 30036];

const errorBody = z.object({ code: z.int(), message: z.string() });
const messageBody = z.object({ sid: z.string(), status: z.string(), error_code: z.int().nullish() });
const listBody = z.object({
  messages: z.array(messageBody.extend({ body: z.string().nullable(), date_created: z.string() })),
});
const NOT_SENT = ['failed', 'undelivered', 'canceled'];

function faultOf(code: number): SendFailure['fault'] {
  if (PASSING_FAULTS.includes(code)) return 'passing';
  // From 30000 up, it is the carrier or the handset that refused.
  return FAULTS_IN_MESSAGE.includes(code) || (code >= 30_000 && code !== ACCOUNT_SUSPENDED)
    ? 'message'
    : 'sender';
}

async function request(
  { apiUrl, accountSid, authToken }: SmsSettings,
  path: string,
  fields?: Record<string, string>,
): Promise<{ status: number; body: unknown }> {
  const response = await fetch(`${apiUrl}/2010-04-01/Accounts/${accountSid}/${path}`, {
    method: fields ? 'POST' : 'GET',
    headers: { authorization: `Basic ${Buffer.from(`${accountSid}:${authToken}`).toString('base64')}` },
    body: fields && new URLSearchParams(fields),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  return { status: response.status, body: await response.json().catch(() => null) };
}

interface Failed {
  failure: SendFailure;
}

function refused(status: number, body: unknown): Failed {
  const refusal = errorBody.safeParse(body).data;
  return {
    failure: {
      fault: status >= 500 || status === 429 ? 'passing' : refusal ? faultOf(refusal.code) : 'sender',
      code: `HTTP ${status}${refusal ? ` ${refusal.code}` : ''}`,
      detail: refusal ? `${refusal.code} ${refusal.message}` : `HTTP ${status}`,
    },
  };
}

const unanswered = (error: unknown): Failed => ({
  failure: { fault: 'passing', code: 'ECONNECTION', detail: String(error) },
});

const inE164 = (mobile: string): string => `+81${mobile.slice(1)}`;

/** Hands one message to Twilio, which only queues it. */
export async function sendSms(settings: SmsSettings, sms: Sms): Promise<Handover> {
  const { to, text, validForSeconds, reportTo } = sms;
  try {
    const { status, body } = await request(settings, 'Messages.json', {
      To: inE164(to),
      [/^MG[0-9a-f]{32}$/i.test(settings.from) ? 'MessagingServiceSid' : 'From']: settings.from,
      Body: text,
      ValidityPeriod: String(Math.max(Math.min(Math.ceil(validForSeconds), LONGEST_VALIDITY_SECONDS), 1)),
      ...(reportTo !== null && { StatusCallback: reportTo }),
    });
    if (status < 300) return { providerId: messageBody.safeParse(body).data?.sid ?? null };

    // An office that the internet cannot reach learns the result by asking.
    if (errorBody.safeParse(body).data?.code === UNUSABLE_CALLBACK && reportTo !== null)
      return await sendSms(settings, { ...sms, reportTo: null });
    return refused(status, body);
  } catch (error) {
    return unanswered(error);
  }
}

/** The ids of messages with this number and text that Twilio has taken since then, and has not given up on. */
export async function findSms(
  settings: SmsSettings,
  { to, text }: Pick<Sms, 'to' | 'text'>,
  since: Date,
): Promise<{ providerIds: string[] } | Failed> {
  try {
    // Not by DateSent, which one still in the queue does not have.
    const query = new URLSearchParams({ To: inE164(to), PageSize: '100' });
    const { status, body } = await request(settings, `Messages.json?${query.toString()}`);
    if (status >= 300) return refused(status, body);
    const alike = listBody
      .parse(body)
      .messages.filter(
        (each) =>
          each.body === text && new Date(each.date_created) >= since && !NOT_SENT.includes(each.status),
      );
    return { providerIds: alike.map(({ sid }) => sid) };
  } catch (error) {
    return unanswered(error);
  }
}

function reportOf(providerId: string, status: string, code?: number | null): SmsReport {
  if (!NOT_SENT.includes(status))
    return { providerId, state: status === 'delivered' ? 'delivered' : 'pending' };
  const said = code ? `${code} ${status}` : status;
  return {
    providerId,
    state: 'failed',
    failure: { fault: code ? faultOf(code) : 'message', code: said, detail: said },
  };
}

/** Null if Twilio does not know the message. It throws if Twilio does not answer. */
export async function askAboutSms(settings: SmsSettings, providerId: string): Promise<SmsReport | null> {
  const { status, body } = await request(settings, `Messages/${encodeURIComponent(providerId)}.json`);
  if (status === 404) return null;
  const message = messageBody.safeParse(body).data;
  if (!message) throw new Error(`Twilio answered ${status}`);
  return reportOf(message.sid, message.status, message.error_code);
}

/** Twilio signs the address that it called, followed by each field's name and value in the order of the names. */
export function isSignedByTwilio(
  authToken: string,
  url: string,
  fields: URLSearchParams,
  signature: string,
): boolean {
  const sorted = new URLSearchParams(fields);
  sorted.sort();
  // It may leave the port out of what it signs.
  return [url, url.replace(/^(https?:\/\/[^/]+):\d+/, '$1')].some((address) => {
    const expected = createHmac('sha1', authToken)
      .update(address + [...sorted].flat().join(''))
      .digest();
    const given = Buffer.from(signature, 'base64');
    return given.length === expected.length && timingSafeEqual(given, expected);
  });
}

export function readStatusCallback(fields: URLSearchParams): SmsReport {
  return reportOf(
    fields.get('MessageSid') ?? '',
    fields.get('MessageStatus') ?? '',
    Number(fields.get('ErrorCode')),
  );
}
