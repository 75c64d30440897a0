import { createTransport, type NodemailerError } from 'nodemailer';
import type { Handover, SendFailure } from './send-failure';

export interface MailSettings {
  url: string;
  from: string;
}

export interface Mail {
  /** The same at each attempt. As the Message-ID, it lets a mailbox drop the second copy after a lost answer. */
  key: string;
  to: string;
  subject: string;
  text: string;
  stopUrl: string | null;
}

// Far shorter than the outbox's hold on a message, so that a slow attempt never overlaps the next.
const TIMEOUTS = {
  dnsTimeout: 10_000,
  connectionTimeout: 10_000,
  greetingTimeout: 10_000,
  socketTimeout: 30_000,
};

/** Many servers wait until RCPT TO or DATA to refuse a sender, a login or a relay. */
const ABOUT_SENDER =
  /sender|send ?as|from address|not verified|unverified|authenticat|relay(ing)? (access )?(denied|not)|(not|unable to) relay|\b5\.1\.[78]\b|^53[045]/i;

/** The sender is over its allowance, or on a block list. */
const BARRED =
  /(sending|daily|hourly|rate) (quota|limit)|too many|client host|b(lock|lack) ?list|\b5\.4\.5\b/i;
const FULL = /^552|\b5\.2\.2\b|quota|(mail|in)box (is )?full/i;
/** RFC 3463's codes for a mailbox or domain that does not exist, is malformed, has moved or is disabled. */
const NO_MAILBOX = /^5\.(1\.([01236]|10)|2\.1)$/;

/** A doubtful refusal fails its one message, and is not held against the address. */
function faultAtRecipient(responseCode: number, words: string): SendFailure['fault'] {
  if (FULL.test(words)) return 'passing';
  const status = /^\d{3}[ -]#?(5\.\d+\.\d+)/.exec(words)?.[1];
  const isGone = status
    ? NO_MAILBOX.test(status)
    : [550, 551, 553].includes(responseCode) && !/spam|policy|block|denied/i.test(words);
  return isGone ? 'address' : 'message';
}

function faultOf({
  code,
  command = '',
  responseCode = 0,
  response = '',
}: NodemailerError): SendFailure['fault'] {
  if (responseCode >= 400 && responseCode < 500) return 'passing';
  if (responseCode === 0)
    return ['EAUTH', 'ENOAUTH', 'ETLS', 'EDNS'].includes(code ?? '') ? 'sender' : 'passing';
  const words = response.replace(/\S+@\S+/g, '');
  if (ABOUT_SENDER.test(words) || BARRED.test(words)) return 'sender';
  if (command === 'RCPT TO') return faultAtRecipient(responseCode, words);
  if (command !== 'DATA') return 'sender';
  return FULL.test(words.replace(/^552/, '')) ? 'passing' : 'message';
}

/** Hands one message to the SMTP server. */
export async function sendMail(
  { url, from }: MailSettings,
  { key, to, subject, text, stopUrl }: Mail,
): Promise<Handover> {
  const transport = createTransport({ url, ...TIMEOUTS });
  try {
    // As an object, so that the recipient is never read as a list of several.
    await transport.sendMail({
      from,
      to: { name: '', address: to },
      subject,
      text,
      messageId: `<${key}@${/@([\w.-]+)>?\s*$/.exec(from)?.[1] ?? 'localhost'}>`,
      ...(stopUrl !== null && { list: { unsubscribe: stopUrl } }),
    });
    return { providerId: null };
  } catch (error) {
    const refusal = error as NodemailerError;
    const { code = 'EUNKNOWN', responseCode, message } = refusal;
    return {
      failure: {
        fault: faultOf(refusal),
        code: responseCode ? `${code} ${responseCode}` : code,
        detail: message,
      },
    };
  } finally {
    transport.close();
  }
}
