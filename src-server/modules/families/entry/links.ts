import { randomBytes } from 'node:crypto';
import * as api from '@shared/api/families/entry-links';
import { present } from '@shared/kit/collections';
import { entryPathOf } from '@shared/rules/entry-code';
import type { PublicContext } from '@server/core/context';
import { after, DAY_MS } from '@server/core/durations';
import { find, findToChange } from '@server/core/records';
import { conflict } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import type { Row } from '@server/db/schema';
import { atomically, HANDLES_SECRETS } from '@server/modules/office/access/own-account';
import { hashToken } from '@server/modules/office/access/secrets';
import { admitSms, sendCode } from '@server/modules/office/access/sms-codes';
import { contactOf, firstCompanyId } from '@server/modules/office/company/contact';
import { isDaytime } from '@server/modules/office/outbox/deliveries';
import { canSms, queueSms } from '@server/modules/office/outbox/queue-sms';
import { asApplicant } from './applicant';
import { currentEntry, startEntry } from './entries';
import { admissionOf, awaitsContractor, closed, DEAD_LINK, requireRunning } from './obstacles';
import { guess } from './start-entry';

export const getSentLink = implement(api.getSentLink, async (ctx, { id }) => {
  const contract = await find(ctx, 'contracts', id);
  const link = await ctx.db
    .selectFrom('entry_links')
    .selectAll()
    .where('contract_id', '=', contract.id)
    .executeTakeFirst();
  if (!link) return { data: null };
  const { sent_at, expires_at, message_id } = link;
  const message = await ctx.db
    .selectFrom('outbox')
    .select('status')
    .where('id', '=', message_id)
    .executeTakeFirst();
  const status = ctx.app.settings.demo ? 'sent' : (message?.status ?? 'sent');
  return {
    data: {
      ...link,
      sent_at: sent_at.toISOString(),
      expires_at: expires_at.toISOString(),
      lapsed: expires_at <= ctx.now,
      delivery: status === 'cancelled' ? ('failed' as const) : status,
    },
  };
});

function requireAwaiting(contract: Row<'contracts'>): void {
  if (!awaitsContractor(contract)) throw conflict('リンクを送れるのは、契約者が未定の申込みだけです。');
}

export const sendLink = implement(
  api.sendLink,
  async (outer, { id, mobile }) => {
    const { companyId, now } = outer;
    const contract = await find(outer, 'contracts', id);
    requireAwaiting(contract);
    if (!canSms(outer.app.settings))
      throw conflict('SMSの送信が設定されていません。申込書で受け付けてください。');
    await admitSms(outer, companyId, mobile);

    // Half the usual length, as an SMS is billed by it. The number must still be proved.
    const token = randomBytes(16).toString('base64url');
    const expires_at = after(now, api.LINK_DAYS * DAY_MS);
    const url = present(outer.app.settings.publicUrl, 'the public URL') + entryPathOf(token);
    const { name } = await contactOf(outer.db, companyId);
    await atomically(outer, async (ctx) => {
      requireAwaiting(await findToChange(asApplicant(ctx, companyId), 'contracts', id, null));
      // Whoever had the earlier link keeps only enough of their entry to be told that it is dead.
      const earlier = ctx.db.selectFrom('entry_links').select('id').where('contract_id', '=', contract.id);
      await ctx.db
        .updateTable('entries')
        .set({ customer_id: null, user_id: null, draft: null })
        .where('link_id', 'in', earlier)
        .execute();
      await ctx.db.deleteFrom('entry_links').where('contract_id', '=', contract.id).execute();
      const message_id = await queueSms(ctx, {
        companyId,
        to: mobile,
        body: `【${name}】お申込みの手続きをお願いいたします（${api.LINK_DAYS}日間有効）。\n${url}`,
        secretUntil: expires_at,
      });
      await ctx.db
        .insertInto('entry_links')
        .values({
          company_id: companyId,
          contract_id: contract.id,
          token_hash: hashToken(token),
          mobile,
          sent_at: now,
          sent_by: outer.actor.name,
          expires_at,
          message_id,
        })
        .execute();
    });
    outer.audit({
      subject: { table: 'contracts', id },
      personId: contract.user_id,
      after: { link_sent_to: mobile },
    });
    return {
      message: isDaytime(now) ? '申込みリンクを送信しました。' : '申込みリンクは、朝9時に送信します。',
    };
  },
  HANDLES_SECRETS,
);

async function liveLink(ctx: PublicContext, token: string): Promise<Row<'entry_links'>> {
  const link = await guess(ctx, () =>
    ctx.db
      .selectFrom('entry_links')
      .selectAll()
      .where('token_hash', '=', hashToken(token))
      .executeTakeFirst(),
  );
  if (!link) throw await closed(ctx, await firstCompanyId(ctx.db), DEAD_LINK);
  await requireRunning(ctx, link.company_id);
  await admissionOf(ctx, { ...link, link_id: link.id });
  return link;
}

export const openLink = implement(api.openLink, async (ctx, { token }) => {
  const { id, company_id, mobile } = await liveLink(ctx, token);
  const { name, phone } = await contactOf(ctx.db, company_id);
  const entry = await currentEntry(ctx);
  return {
    data: {
      company_id,
      operator: name,
      phone,
      ending: mobile.slice(-4),
      proved: entry?.link_id === id && entry.proved,
    },
  };
});

export const sendLinkCode = implement(
  api.sendLinkCode,
  async (ctx, { token }) => {
    const { id, company_id, mobile } = await liveLink(ctx, token);
    const entry = await startEntry(ctx, { company_id, link_id: id, mobile });
    const hash = await sendCode(ctx, { company_id, purpose: 'entry', subject_id: entry.id, mobile });
    asApplicant(ctx, company_id).audit({});
    return { data: { hash } };
  },
  HANDLES_SECRETS,
);
