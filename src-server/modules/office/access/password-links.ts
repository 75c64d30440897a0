// One kind of link both resets a forgotten password and gives an invited account its first.
import { present } from '@shared/kit/collections';
import type { PublicContext } from '@server/core/context';
import { after, DAY_MS, HOUR_MS } from '@server/core/durations';
import { invalid } from '@server/core/refusal';
import type { Db, Row } from '@server/db/schema';
import { queueMail } from '../outbox/queue-mail';
import { hashToken, newToken } from './secrets';

const PURPOSES = {
  reset: {
    lifetimeMs: HOUR_MS,
    lifetime: '1時間',
    subject: 'パスワード再設定のご案内',
    opening: 'パスワード再設定のご依頼を受け付けました。',
  },
  invitation: {
    lifetimeMs: 7 * DAY_MS,
    lifetime: '7日間',
    subject: 'アカウント作成のご案内',
    opening: 'Hiyori のアカウントを作成しました。',
  },
};

type Purpose = keyof typeof PURPOSES;

interface PasswordLink {
  link: string;
  expires_at: Date;
}

export async function issuePasswordLink(
  ctx: PublicContext,
  { company_id, id, login }: Row<'accounts'>,
  purpose: Purpose,
): Promise<PasswordLink> {
  const token = newToken();
  const expires_at = after(ctx.now, PURPOSES[purpose].lifetimeMs);
  await ctx.db
    .insertInto('password_tokens')
    .values({ token_hash: hashToken(token), company_id, account_id: id, sent_to: login, expires_at })
    .execute();
  // Never from the Host header, which the sender of the request chooses.
  const link = `${present(ctx.app.settings.publicUrl, 'the public URL')}/reset-password/${token}`;
  return { link, expires_at };
}

export async function mailPasswordLink(
  ctx: PublicContext,
  account: Row<'accounts'>,
  purpose: Purpose,
): Promise<PasswordLink> {
  const { lifetime, subject, opening } = PURPOSES[purpose];
  const { company_id, login, name } = account;
  const { link, expires_at } = await issuePasswordLink(ctx, account, purpose);
  const company = await ctx.db
    .selectFrom('companies')
    .select('name')
    .where('id', '=', company_id)
    .executeTakeFirstOrThrow();
  const paragraphs = [
    `${name} 様`,
    `${opening}\n次のリンクを開いて、パスワードを設定してください。`,
    link,
    `このリンクは${lifetime}有効で、1回だけ使えます。\nお心当たりがない場合は、このメールを破棄してください。`,
    company.name,
  ];
  await queueMail(ctx, {
    companyId: company_id,
    to: login,
    subject: `【${company.name}】${subject}`,
    body: `${paragraphs.join('\n\n')}\n`,
    secretUntil: expires_at,
  });
  return { link, expires_at };
}

export async function endPasswordLinks(db: Db, accountId: number): Promise<void> {
  await db.deleteFrom('password_tokens').where('account_id', '=', accountId).execute();
}

export function accountOfLink({ db, now }: PublicContext, token: string): Promise<Row<'accounts'>> {
  return db
    .selectFrom('password_tokens')
    .innerJoin('accounts', 'accounts.id', 'password_tokens.account_id')
    .selectAll('accounts')
    .where('token_hash', '=', hashToken(token))
    .where('expires_at', '>', now)
    .whereRef('sent_to', '=', 'login')
    .where('disabled_at', 'is', null)
    .executeTakeFirstOrThrow(deadLink);
}

export function deadLink(): Error {
  return invalid('token', 'このリンクは有効期限が切れたか、すでに使われています');
}
