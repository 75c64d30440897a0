// One owner's addresses, whether the family or head office is asking.
import { randomInt } from 'node:crypto';
import { sql, type RawBuilder, type SqlBool } from 'kysely';
import { PROOF_DAYS, type Mailbox } from '@shared/api/families/mail';
import { dateInJapan } from '@shared/japanese/calendar';
import { present } from '@shared/kit/collections';
import { familyPath } from '@shared/screens/family-screens';
import type { AuditNote, Context, PublicContext } from '@server/core/context';
import { after, DAY_MS } from '@server/core/durations';
import { conflict, invalid } from '@server/core/refusal';
import type { Db, Row } from '@server/db/schema';
import { hashToken, newToken } from '@server/modules/office/access/secrets';
import { throttle } from '@server/modules/office/access/throttle';
import { contactOf } from '@server/modules/office/company/contact';
import { siteUrl } from '@server/modules/office/company/served-site';
import { canMail, queueMail } from '@server/modules/office/outbox/queue-mail';

export type Address = Row<'mail_addresses'>;
/** One of the two is set. */
export type Owner = Pick<Address, 'person_id' | 'payer_id'>;

export const CODE_TRIES = 5;

export const isOf = ({ person_id, payer_id }: Owner): RawBuilder<SqlBool> =>
  person_id === null ? sql`payer_id = ${payer_id}` : sql`person_id = ${person_id}`;

export const subjectOf = ({ person_id, payer_id }: Owner): AuditNote =>
  person_id === null
    ? { subject: { table: 'payers', id: present(payer_id) } }
    : { subject: { table: 'people', id: person_id }, personId: person_id };

/** Changes to one owner's addresses take turns. */
export async function holdOwner(db: Db, { person_id, payer_id }: Owner): Promise<void> {
  const table = sql.table(person_id === null ? 'payers' : 'people');
  await sql`select from ${table} where id = ${person_id ?? payer_id} for no key update`.execute(db);
}

export async function describeMailbox({ db, now }: PublicContext, owner: Owner): Promise<Mailbox> {
  const rows = await db.selectFrom('mail_addresses').selectAll().where(isOf(owner)).execute();
  const [current, pending] = [true, false].map((proved) => rows.find((row) => row.proved === proved));
  const isLive = pending && pending.tries < CODE_TRIES && present(pending.expires_at) > now;
  return {
    current: current
      ? { address: current.address, refused_on: current.refused_at && dateInJapan(current.refused_at) }
      : null,
    pending: pending
      ? {
          address: pending.address,
          state: pending.refused_at ? 'refused' : isLive ? 'waiting' : 'lapsed',
          code: present(pending.code),
        }
      : null,
  };
}

/**
 * Mails a link to the address, which may be mistyped: so the mail names nobody, and the link alone proves nothing.
 * The answer is the same whoever else has the address. The one in use stays until this one is proved.
 */
export async function requestProof(
  ctx: Context,
  owner: Owner,
  address: string,
  account_id: number | null,
): Promise<{ message: string }> {
  const { db, companyId, now } = ctx;
  if (!canMail(ctx.app.settings)) throw conflict('メールでのお届けは、ご利用いただけません。');
  await holdOwner(db, owner);
  const { current } = await describeMailbox(ctx, owner);
  if (current?.address === address && current.refused_on === null)
    throw invalid('address', 'このメールアドレスは、登録済みです');
  // Only a mail that is sent needs counting, so these may roll back with a refusal.
  await throttle(ctx, 'proofsByOwner', `${owner.person_id} ${owner.payer_id}`).count();
  await throttle(ctx, 'proofsByMailbox', `${companyId} ${address}`).count();

  const token = newToken();
  const expires_at = after(now, PROOF_DAYS * DAY_MS);
  const code = String(randomInt(1_000_000)).padStart(6, '0');
  await db.deleteFrom('mail_addresses').where(isOf(owner)).where('proved', '=', false).execute();
  await db
    .insertInto('mail_addresses')
    .values({
      company_id: companyId,
      ...owner,
      address,
      account_id,
      token_hash: hashToken(token),
      code,
      expires_at,
    })
    .execute();

  const { name } = await contactOf(db, companyId);
  const paragraphs = [
    'このメールアドレスで請求書やお知らせを受け取る、というお申し出がありました。\n次のリンクを開いて、登録を済ませてください。',
    present(await siteUrl(ctx), 'the public URL') + familyPath('mail.prove', { token }),
    `${account_id === null ? '担当者がお伝えした' : 'マイページに表示された'}6桁の確認番号をおたずねします。\nこのリンクは${PROOF_DAYS}日間有効で、1回だけ使えます。`,
    'お心当たりがない場合は、このメールを破棄してください。登録はされません。',
    name,
  ];
  await queueMail(ctx, {
    companyId,
    to: address,
    subject: `【${name}】メールアドレスのご確認`,
    body: `${paragraphs.join('\n\n')}\n`,
    secretUntil: expires_at,
  });
  ctx.audit({ ...subjectOf(owner), after: { pending_mail_address: address } });
  return { message: '確認メールを送信しました' };
}

export async function removeAddresses(
  ctx: Context,
  owner: Owner,
  onlyPending: boolean,
): Promise<{ message: string }> {
  await holdOwner(ctx.db, owner);
  const removed = await ctx.db
    .deleteFrom('mail_addresses')
    .where(isOf(owner))
    .$if(onlyPending, (query) => query.where('proved', '=', false))
    .returning(['address', 'proved'])
    .execute();
  if (removed.length === 0) throw conflict('削除するメールアドレスがありません。');
  for (const { address, proved } of removed) {
    const name = proved ? 'mail_address' : 'pending_mail_address';
    ctx.audit({ ...subjectOf(owner), before: { [name]: address }, after: { [name]: null } });
  }
  return { message: onlyPending ? '登録を取りやめました' : 'メールアドレスを削除しました' };
}
