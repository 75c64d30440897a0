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
    id: header('Message-ID'),
    unsubscribe: header('List-Unsubscribe'),
    from: words(header('From')),
    subject: words(header('Subject')),
    text: decoded(raw.slice(split + 4), header('Content-Transfer-Encoding')).replaceAll('\r\n', '\n'),
  };
}

const reply = (responseCode, words) => Object.assign(new Error(words), { responseCode });

/** What RFC 5321 and 5322 forbid and large providers refuse, if the message has any of it. */
function faultIn(raw) {
  const head = raw.slice(0, raw.indexOf('\r\n\r\n'));
  const missing = ['From', 'Date', 'Message-ID'].find(
    (name) => head.match(new RegExp(`^${name}:`, 'gim'))?.length !== 1,
  );
  if (missing) return `5.6.0 Needs exactly one ${missing} header`;
  if (/\r(?!\n)|(?<!\r)\n/.test(raw)) return '5.6.0 Bare CR or LF';
  if (/[^\r\n]{999}/.test(raw)) return '5.6.0 Line too long';
  return /[\x80-\xff]/.test(head) ? '5.6.0 Unencoded header' : null;
}

/** A real SMTP server on loopback that keeps what it is sent. */
export async function startMailServer() {
  const received = [];
  /** The SMTP code with which to refuse a recipient, or a whole reply such as `552 5.2.2 Mailbox full`. */
  const refusals = new Map();
  /** Set `at` to `MAIL`, `RCPT` or `DATA` to refuse the sender there, in the words of `reply`. */
  const sender = { at: null, reply: '' };
  /** `down` turns every connection away. `loseAnswer` keeps a message, and hangs up before saying so. */
  const line = { down: false, loseAnswer: false };
  const refusedAt = (stage) => (sender.at === stage ? reply(554, sender.reply) : undefined);
  const server = new SMTPServer({
    disabledCommands: ['STARTTLS', 'AUTH'],
    disableReverseLookup: true,
    onConnect: (_session, answer) =>
      answer(line.down ? reply(421, '4.3.2 Service not available') : undefined),
    onMailFrom: (_address, _session, answer) => answer(refusedAt('MAIL')),
    onRcptTo({ address }, _session, answer) {
      const refusal = String(refusals.get(address) ?? '');
      answer(refusal ? reply(parseInt(refusal), refusal.slice(4) || 'Refused') : refusedAt('RCPT'));
    },
    async onData(stream, { envelope }, answer) {
      const raw = Buffer.concat(await stream.toArray()).toString('latin1');
      if (refusedAt('DATA')) return answer(refusedAt('DATA'));
      if (faultIn(raw)) return answer(reply(550, faultIn(raw)));
      for (const { address } of envelope.rcptTo) received.push({ to: address, ...parse(raw) });
      if (!line.loseAnswer) return answer();
      for (const connection of server.connections) connection.close();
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
    line,
    mailTo: (address) => received.filter(({ to }) => to === address),
    stop: () => new Promise((resolve) => server.close(resolve)),
  };
}
