import { createTransport, type NodemailerError } from 'nodemailer';
import type { Handover, SendFailure } from './send-failure';

export interface MailSettings {
  url: string;
  from: string;
}

export interface Mail {
  to: string;
  subject: string;
  text: string;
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
  return ['RCPT TO', 'DATA'].includes(command) && !ABOUT_SENDER.test(words) ? 'message' : 'sender';
}

/** Hands one message to the SMTP server. */
export async function sendMail({ url, from }: MailSettings, { to, subject, text }: Mail): Promise<Handover> {
  const transport = createTransport({ url, ...TIMEOUTS });
  try {
    // As an object, so that the recipient is never read as a list of several.
    await transport.sendMail({ from, to: { name: '', address: to }, subject, text });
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
