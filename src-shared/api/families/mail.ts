// The address at which a payer gets invoices and notices. It is used only once its owner has proved it.
import * as z from 'zod';
import { FAMILIES, HEAD_OFFICE } from '../../enums/roles';
import { done, endpoint, noInput, record } from '../kit/endpoint';
import * as field from '../kit/fields';
import { isoDate } from '../kit/values';

export const PROOF_DAYS = 7;

const mailbox = z.object({
  /** Once `refused_on` is set, it is not used until it is proved anew. */
  current: z.object({ address: z.string(), refused_on: isoDate.nullable() }).nullable(),
  pending: z
    .object({
      address: z.string(),
      /** `lapsed` is out of time or of tries. */
      state: z.enum(['waiting', 'refused', 'lapsed']),
      /** To be typed on the page that the mail's link opens. */
      code: z.string(),
    })
    .nullable(),
});
export type Mailbox = z.output<typeof mailbox>;

/** Null with no mail server, or for someone who is sent no bills. */
export const getOwnMail = endpoint({
  name: 'mail.own',
  title: 'メールアドレスを表示',
  method: 'GET',
  path: '/api/personal/mail',
  who: FAMILIES,
  input: noInput,
  output: record(mailbox.nullable()),
});

export const requestOwnMail = endpoint({
  name: 'mail.requestOwn',
  title: 'メールアドレスの確認メールを送信',
  method: 'POST',
  path: '/api/personal/mail',
  who: FAMILIES,
  input: z.object({ address: field.email }),
  output: done,
});

/** With `only_pending`, the address in use stays. */
export const removeOwnMail = endpoint({
  name: 'mail.removeOwn',
  title: 'メールアドレスを削除',
  method: 'DELETE',
  path: '/api/personal/mail',
  who: FAMILIES,
  input: z.object({ only_pending: field.flag }),
  output: done,
});

const payer = z.object({ id: field.ref('payers') });

const payerMail = mailbox.extend({
  /** The person whose address it is, for all of their bills. Null if it is the payer's own. */
  person_name: z.string().nullable(),
  /** Why head office may not enter one. */
  obstacle: z.string().nullable(),
  last_sent_on: isoDate.nullable(),
});
export type PayerMail = z.output<typeof payerMail>;

/** Null with no mail server. */
export const getPayerMail = endpoint({
  name: 'mail.ofPayer',
  title: '請求先のメールアドレスを表示',
  method: 'GET',
  path: '/api/payers/:id/mail',
  who: HEAD_OFFICE,
  input: payer,
  output: record(payerMail.nullable()),
});

export const requestPayerMail = endpoint({
  name: 'mail.request',
  title: '請求先へ確認メールを送信',
  method: 'POST',
  path: '/api/payers/:id/mail',
  who: HEAD_OFFICE,
  input: payer.extend({ address: field.email }),
  output: done,
});

export const removePayerMail = endpoint({
  name: 'mail.remove',
  title: '請求先のメールアドレスを削除',
  method: 'DELETE',
  path: '/api/payers/:id/mail',
  who: HEAD_OFFICE,
  input: payer.extend({ only_pending: field.flag }),
  output: done,
});

/** What was mailed to `address` on or after `since` counts as failed, so its invoices return to the print run. */
export const markBounced = endpoint({
  name: 'mail.markBounced',
  title: 'メールの不達を登録',
  method: 'POST',
  path: '/api/payers/:id/mail/bounce',
  who: HEAD_OFFICE,
  input: payer.extend({ address: field.email, since: field.date }),
  output: done,
});

/** For a facility or a named payer. A contract's own payer chooses with the rest of its billing. */
export const setPaperless = endpoint({
  name: 'mail.setPaperless',
  title: '請求書の郵送を切り替え',
  method: 'PUT',
  path: '/api/payers/:id/paperless',
  who: HEAD_OFFICE,
  input: payer.extend({ version: field.version, paperless: field.flag }),
  output: done,
});

const link = z.object({ token: z.string().min(1).max(100) });

const sender = z.object({ company_id: z.int(), company_name: z.string() });
export type MailSender = z.output<typeof sender>;

/** It changes nothing, and says nothing of whose address it would be. */
export const checkMailLink = endpoint({
  name: 'mail.checkLink',
  title: 'メールアドレスの確認リンクを表示',
  method: 'GET',
  path: '/api/mail-proofs/:token',
  who: 'public',
  input: link,
  output: record(sender.extend({ needs_code: z.boolean() }).nullable()),
});

/** Only the family that asked, signed in, may leave the code out. */
export const proveMail = endpoint({
  name: 'mail.prove',
  title: 'メールアドレスを確認',
  method: 'POST',
  path: '/api/mail-proofs/:token',
  who: 'public',
  input: link.extend({ code: field.optional(field.oneTimeCode) }),
  output: done,
});

/** Null if the link's address has been stopped or replaced. */
export const checkStopLink = endpoint({
  name: 'mail.checkStopLink',
  title: 'メールの停止リンクを表示',
  method: 'GET',
  path: '/api/mail-stops/:token',
  who: 'public',
  input: link,
  output: record(sender.nullable()),
});

/** `stopped` is false if the link's address had been stopped or replaced already. */
export const stopMail = endpoint({
  name: 'mail.stop',
  title: 'メールの配信を停止',
  method: 'POST',
  path: '/api/mail-stops/:token',
  who: 'public',
  input: link,
  output: record(z.object({ stopped: z.boolean() })),
});
