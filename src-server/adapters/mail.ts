import { createTransport, type NodemailerError } from 'nodemailer';
import type { SendFailure } from './send-failure';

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

/** Hands one message to the SMTP server. Null means that it was accepted. */
export async function sendMail(
  { url, from }: MailSettings,
  { to, subject, text }: Mail,
): Promise<SendFailure | null> {
  const transport = createTransport({ url, ...TIMEOUTS });
  try {
    // As an object, so that the recipient is never read as a list of several.
    await transport.sendMail({ from, to: { name: '', address: to }, subject, text });
    return null;
  } catch (error) {
    const { code = 'EUNKNOWN', command = '', responseCode = 0, message } = error as NodemailerError;
    // A refused login or sender is a fault in the settings, and the message can go once they are mended.
    const permanent = responseCode >= 500 && ['RCPT TO', 'DATA'].includes(command);
    return { permanent, code: responseCode ? `${code} ${responseCode}` : code, detail: message };
  } finally {
    transport.close();
  }
}
