// What the links in a mail open. A scanner fetches them too, so only a POST does anything.
import { sql, type SqlBool } from 'kysely';
import * as api from '@shared/api/families/mail';
import type { AuditNote, PublicContext } from '@server/core/context';
import { conflict, invalid } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { atomically, HANDLES_SECRETS } from '@server/modules/office/access/own-account';
import { hashToken } from '@server/modules/office/access/secrets';
import { contactOf } from '@server/modules/office/company/contact';
import { queueMail } from '@server/modules/office/outbox/queue-mail';
import { CODE_TRIES, holdOwner, isOf, subjectOf, type Address } from './mailbox';

const deadLink = (): Error =>
  conflict('このリンクは、有効期限が切れたか、すでに使われています。もう一度、登録からやり直してください。');

function awaiting({ db, now }: PublicContext, token: string): Promise<Address | undefined> {
  return db
    .selectFrom('mail_addresses')
    .selectAll()
    .where('token_hash', '=', hashToken(token))
    .where('expires_at', '>', now)
    .where('tries', '<', CODE_TRIES)
    .executeTakeFirst();
}

const isAsker = ({ actor }: PublicContext, { account_id }: Address): boolean =>
  account_id !== null && actor?.accountId === account_id;

const byRecipient = (row: Address): AuditNote => ({
  ...subjectOf(row),
  by: { companyId: row.company_id, accountId: null, name: 'メールの受信者' },
});

async function senderOf({ db }: PublicContext, { company_id }: Address): Promise<api.MailSender> {
  return { company_id, company_name: (await contactOf(db, company_id)).name };
}

export const checkMailLink = implement(api.checkMailLink, async (ctx, { token }) => {
  const pending = await awaiting(ctx, token);
  if (!pending) return { data: null };
  return { data: { ...(await senderOf(ctx, pending)), needs_code: !isAsker(ctx, pending) } };
});

/** The try is counted before it is judged, so that parallel guesses all count. */
async function requireCode({ db }: PublicContext, { id }: Address, code: string | null): Promise<void> {
  if (code === null) throw invalid('code', '確認番号を入力してください');
  const tried = await db
    .updateTable('mail_addresses')
    .set((eb) => ({ tries: eb('tries', '+', 1) }))
    .where('id', '=', id)
    .where('proved', '=', false)
    .where('tries', '<', CODE_TRIES)
    .returning(['code', 'tries'])
    .executeTakeFirstOrThrow(deadLink);
  if (tried.code === code) return;
  const left = CODE_TRIES - tried.tries;
  throw left === 0 ? deadLink() : invalid('code', `確認番号が違います。あと${left}回入力できます`);
}

async function putInUse(ctx: PublicContext, pending: Address): Promise<void> {
  const { db, now } = ctx;
  const { id, company_id, address } = pending;
  await holdOwner(db, pending);
  const old = await db
    .deleteFrom('mail_addresses')
    .where(isOf(pending))
    .where('proved', '=', true)
    .returningAll()
    .executeTakeFirst();
  await db
    .updateTable('mail_addresses')
    .set({ proved_at: now, refused_at: null, token_hash: null, code: null, expires_at: null })
    .where('id', '=', id)
    .returning('id')
    .executeTakeFirstOrThrow(deadLink);
  ctx.audit({
    ...byRecipient(pending),
    before: { mail_address: old?.address ?? null },
    after: { mail_address: address },
  });
  if (old?.refused_at !== null) return;
  const { name } = await contactOf(db, company_id);
  await queueMail(ctx, {
    companyId: company_id,
    to: old.address,
    subject: `【${name}】メールアドレスが変更されました`,
    body: `請求書やお知らせのお届け先が、別のメールアドレスに変更されました。\nお心当たりがなければ、請求書に記載の窓口へご連絡ください。\n\n${name}\n`,
  });
}

export const proveMail = implement(
  api.proveMail,
  async (ctx, { token, code }) => {
    const pending = await awaiting(ctx, token);
    if (!pending) throw deadLink();
    if (!isAsker(ctx, pending)) await requireCode(ctx, pending, code);
    await atomically(ctx, (inside) => putInUse(inside, pending));
    return { message: 'メールアドレスを登録しました' };
  },
  HANDLES_SECRETS,
);

export const checkStopLink = implement(api.checkStopLink, async (ctx, { token }) => {
  const mailbox = await ctx.db
    .selectFrom('mail_addresses')
    .selectAll()
    .where('stop_key', '=', token)
    .executeTakeFirst();
  return { data: mailbox ? await senderOf(ctx, mailbox) : null };
});

/** The mailbox's owner is speaking, so it stops for everyone who shares it. */
export const stopMail = implement(api.stopMail, async (ctx, { token }) => {
  const stopped = await ctx.db
    .deleteFrom('mail_addresses')
    .where('proved', '=', true)
    .where(
      sql<SqlBool>`(company_id, address) = (select company_id, address from mail_addresses where stop_key = ${token})`,
    )
    .returningAll()
    .execute();
  for (const row of stopped)
    ctx.audit({ ...byRecipient(row), before: { mail_address: row.address }, after: { mail_address: null } });
  return { data: { stopped: stopped.length > 0 } };
});
