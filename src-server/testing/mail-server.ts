import { SMTPServer } from 'smtp-server';

function decoded(content, encoding) {
  if (/^b/i.test(encoding)) return Buffer.from(content, 'base64').toString();
  const bytes = content
    .replace(/=\r\n/g, '')
    .replace(/=([0-9A-F]{2})/g, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
  return Buffer.from(bytes, 'latin1').toString();
}

/** Reads a message of one plain-text part. */
function parse(raw) {
  const split = raw.indexOf('\r\n\r\n');
  const head = raw.slice(0, split).replace(/\r\n\s+/g, ' ');
  const header = (name) => new RegExp(`^${name}: (.*)$`, 'mi').exec(head)?.[1] ?? '';
  const words = (text) =>
    text.replace(/=\?UTF-8\?([BQ])\?(.*?)\?= ?/gi, (_, encoding, word) => decoded(word, encoding));
  return {
    from: words(header('From')),
    subject: words(header('Subject')),
    text: decoded(raw.slice(split + 4), header('Content-Transfer-Encoding')).replaceAll('\r\n', '\n'),
  };
}

/** A real SMTP server on loopback that keeps what it is sent. */
export async function startMailServer() {
  const received = [];
  /** The SMTP code with which to refuse a recipient. */
  const refusals = new Map();
  /** Set `at` to `MAIL`, `RCPT` or `DATA` to refuse the sender there, in the words of `reply`. */
  const sender = { at: null, reply: '' };
  const refusedAt = (stage) =>
    sender.at === stage ? Object.assign(new Error(sender.reply), { responseCode: 554 }) : undefined;
  const server = new SMTPServer({
    disabledCommands: ['STARTTLS', 'AUTH'],
    disableReverseLookup: true,
    onMailFrom: (_address, _session, answer) => answer(refusedAt('MAIL')),
    onRcptTo({ address }, _session, answer) {
      const responseCode = refusals.get(address);
      answer(responseCode ? Object.assign(new Error('Refused'), { responseCode }) : refusedAt('RCPT'));
    },
    async onData(stream, { envelope }, answer) {
      const raw = Buffer.concat(await stream.toArray()).toString('latin1');
      if (refusedAt('DATA')) return answer(refusedAt('DATA'));
      for (const { address } of envelope.rcptTo) received.push({ to: address, ...parse(raw) });
      answer();
    },
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    env: {
      SMTP_URL: `smtp://127.0.0.1:${server.server.address().port}`,
      MAIL_FROM: 'Hiyori <no-reply@example.test>',
    },
    refusals,
    sender,
    mailTo: (address) => received.filter(({ to }) => to === address),
    stop: () => new Promise((resolve) => server.close(resolve)),
  };
}
