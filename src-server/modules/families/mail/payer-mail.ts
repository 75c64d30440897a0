// Head office's side, for payers who have no personal page to do it on.
import { sql } from 'kysely';
import * as api from '@shared/api/families/mail';
import { PayerKind } from '@shared/enums/payers';
import { dateInJapan, instantInJapan } from '@shared/japanese/calendar';
import { present } from '@shared/kit/collections';
import type { Context } from '@server/core/context';
import { mailOwner, provedAddress } from '@server/core/payer-mail';
import { differences, find, findToChange, saveChanges } from '@server/core/records';
import { conflict, invalid } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { markRefused, noticesTo } from '@server/modules/office/outbox/mailboxes';
import { tellOffice } from '@server/modules/office/outbox/deliveries';
import { canMail } from '@server/modules/office/outbox/queue-mail';
import { requirePaperForSlips } from '@server/modules/stays/contracts/update-billing';
import { describeMailbox, holdOwner, removeAddresses, requestProof, subjectOf, type Owner } from './mailbox';

type Holder = Pick<api.PayerMail, 'person_name' | 'obstacle'> & { owner: Owner };

async function holderOf(ctx: Context, asked: number): Promise<Holder> {
  const { id } = await find(ctx, 'payers', asked);
  const { person_id, through_dealer, name, died_on, login } = await ctx.db
    .selectFrom('payers')
    .innerJoinLateral(mailOwner('payers.id').as('owner'), (join) => join.onTrue())
    .leftJoin('people', 'people.id', 'owner.person_id')
    .leftJoin('accounts', 'accounts.person_id', 'people.id')
    .select(['owner.person_id', 'through_dealer', 'people.name', 'died_on', 'login'])
    .where('payers.id', '=', id)
    .executeTakeFirstOrThrow();
  const obstacles = [
    through_dealer && '関係会社を通して請求する法人には、メールで送れません。',
    died_on !== null && '亡くなった方には、メールを送りません。',
    login !== null && '登録と変更は、ご本人がマイページで行います。',
  ];
  return {
    owner: { person_id, payer_id: person_id === null ? id : null },
    person_name: name,
    obstacle: obstacles.find((each) => each !== false) ?? null,
  };
}

async function lastSentOn({ db, companyId }: Context, address: string): Promise<string | null> {
  const { last } = await db
    .selectFrom('outbox')
    .select(sql<Date | null>`max(settled_at)`.as('last'))
    .where(noticesTo(companyId, address))
    .where('status', '=', 'sent')
    .executeTakeFirstOrThrow();
  return last && dateInJapan(last);
}

export const getPayerMail = implement(api.getPayerMail, async (ctx, { id }) => {
  const { owner, ...holder } = await holderOf(ctx, id);
  if (!canMail(ctx.app.settings)) return { data: null };
  const mailbox = await describeMailbox(ctx, owner);
  const last_sent_on = mailbox.current && (await lastSentOn(ctx, mailbox.current.address));
  return { data: { ...mailbox, ...holder, last_sent_on } };
});

export const requestPayerMail = implement(api.requestPayerMail, async (ctx, { id, address }) => {
  const { owner, obstacle } = await holderOf(ctx, id);
  if (obstacle !== null) throw conflict(obstacle);
  return requestProof(ctx, owner, address, null);
});

export const removePayerMail = implement(api.removePayerMail, async (ctx, { id, only_pending }) =>
  removeAddresses(ctx, (await holderOf(ctx, id)).owner, only_pending),
);

/** The server took the mail, and the bounce came later to `MAIL_FROM`, where only a person reads it. */
export const markBounced = implement(api.markBounced, async (ctx, { id, address, since }) => {
  const { db, companyId, now } = ctx;
  const { owner } = await holderOf(ctx, id);
  await holdOwner(db, owner);
  if ((await describeMailbox(ctx, owner)).current?.address !== address)
    throw conflict('メールアドレスが変更されています。もう一度お確かめください。');
  const lastSent = await lastSentOn(ctx, address);
  // Or the invoice in the mail that bounced would count as delivered.
  if (since > (lastSent ?? ctx.today))
    throw invalid('since', '最後にメールを送った日までの日付にしてください');

  await markRefused(db, companyId, address, now);
  const { numUpdatedRows } = await db
    .updateTable('outbox')
    .set({ status: 'failed', last_error: 'エラーメールが戻りました' })
    .where(noticesTo(companyId, address))
    .where('status', '=', 'sent')
    .where('settled_at', '>=', instantInJapan(since, '00:00'))
    .executeTakeFirst();
  ctx.audit({ ...subjectOf(owner), after: { mail_address: address, bounced_since: since } });
  await tellOffice(db, companyId);
  return { message: `不達を登録しました（届かなかったメール ${Number(numUpdatedRows)}件）` };
});

export const setPaperless = implement(api.setPaperless, async (ctx, { id, version, paperless }) => {
  const payer = await findToChange(ctx, 'payers', id, version);
  if (payer.kind === PayerKind.contract) throw conflict('この請求先の郵送は、契約の画面で変更します。');
  requirePaperForSlips(payer.payment_type, paperless);
  const mailed = await ctx.db
    .selectFrom('payers')
    .select(provedAddress('payers.id').as('address'))
    .where('id', '=', payer.id)
    .executeTakeFirst();
  if (paperless && present(mailed).address === null)
    throw conflict('郵送を止めるには、確認済みのメールアドレスが必要です。');
  await saveChanges(ctx, 'payers', payer.id, { paperless });
  ctx.audit({ subject: { table: 'payers', id }, ...differences(payer, { paperless }) });
  return { message: paperless ? '請求書の郵送を止めました' : '請求書の郵送を再開しました' };
});
