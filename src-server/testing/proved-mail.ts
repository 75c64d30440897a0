import {
  getOwnMail,
  getPayerMail,
  proveMail,
  requestOwnMail,
  requestPayerMail,
} from '@shared/api/families/mail';
import { eventually } from './eventually';

/** The token of the newest proof mail, once `count` of them have reached the address. */
export const proofToken = (smtp, address, count = 1) =>
  eventually(() => {
    const tokens = smtp.mailTo(address).flatMap(({ text }) => /\/mail\/prove\/(\S+)/.exec(text)?.[1] ?? []);
    if (tokens.length < count) throw new Error(`No proof mail has come for ${address}`);
    return tokens.at(-1);
  });

/** Enters an address and proves it from the mail. `client` is a family's, or with `payer_id` head office's. */
export async function proveAddress(server, smtp, client, address, payer_id = null) {
  const earlier = smtp.mailTo(address).filter(({ text }) => text.includes('/mail/prove/')).length;
  const [request, read, of] =
    payer_id === null ? [requestOwnMail, getOwnMail, {}] : [requestPayerMail, getPayerMail, { id: payer_id }];
  await client.call(request, { ...of, address });
  const { code } = (await client.data(read, of)).pending;
  await server.visitor().call(proveMail, { token: await proofToken(smtp, address, earlier + 1), code });
}
