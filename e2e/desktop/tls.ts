import { execFileSync } from 'node:child_process';
import { createHash, X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { connect } from 'node:net';
import { pipeline } from 'node:stream';
import { createServer } from 'node:tls';

const SELF_SIGNED = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout - -out -';

/** HTTPS with a new self-signed certificate, in front of the server that `target` names once it has started. */
export async function startTls(target) {
  const pem = execFileSync('openssl', SELF_SIGNED.split(' '), { stdio: 'pipe' });
  const server = createServer({ key: pem, cert: pem }, (socket) =>
    pipeline(socket, connect(new URL(target()).port, '127.0.0.1'), socket, () => undefined),
  );
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const key = new X509Certificate(pem).publicKey.export({ type: 'spki', format: 'der' });
  return {
    url: `https://localhost:${server.address().port}`,
    /** Makes Chromium accept this certificate and no other. */
    trustFlag: `--ignore-certificate-errors-spki-list=${createHash('sha256').update(key).digest('base64')}`,
  };
}
