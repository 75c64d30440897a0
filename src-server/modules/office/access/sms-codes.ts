// Proves that someone holds a mobile number. Use cases that send or spend a code run with `HANDLES_SECRETS`,
// since a refusal must not roll back the count of tries.
import { createHmac, randomInt } from 'node:crypto';
import { sql } from 'kysely';
import * as api from '@shared/api/office/sms-codes';
import { present } from '@shared/kit/collections';
import type { PublicContext } from '@server/core/context';
import { after, DAY_MS, MINUTE_MS } from '@server/core/durations';
import { conflict, invalid, notFound } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import type { Row } from '@server/db/schema';
import { contactOf, firstCompanyId } from '../company/contact';
import { withdrawing } from '../outbox/queue-notices';
import { canSms, queueSms } from '../outbox/queue-sms';
import { CODE_TRIES, endCodes } from './end-proofs';
import { holdNumber } from './family-login';
import { atomically, HANDLES_SECRETS } from './own-account';
import { hashToken, newToken } from './secrets';
import { networkOf, throttle } from './throttle';

type SmsCode = Row<'sms_codes'>;
type Request = Pick<SmsCode, 'company_id' | 'purpose' | 'subject_id' | 'mobile'>;

const CODE_LIFETIME_MS = api.CODE_MINUTES * MINUTE_MS;

const hashCode = (token: string, code: string): string =>
  createHmac('sha256', token).update(code).digest('hex');

export async function requireSms({ app, db }: PublicContext, companyId: number): Promise<void> {
  if (canSms(app.settings)) return;
  const { phone } = await contactOf(db, companyId);
  const instead = phone === null ? '病院・施設の窓口へお声がけください' : `${phone} までお電話ください`;
  throw conflict(`ただいまショートメッセージ（SMS）をお送りできません。お手数ですが、${instead}。`);
}

/** Refuses when no SMS can be sent, or too many have been. For anything that a visitor can make us send. */
export async function admitSms(ctx: PublicContext, companyId: number, mobile: string): Promise<void> {
  await requireSms(ctx, companyId);
  // Narrowest first, so that one person's refused tries use up nothing of anyone else's.
  await throttle(ctx, 'smsByNumber', mobile).count();
  await throttle(ctx, 'smsByNumberDaily', mobile).count();
  await throttle(ctx, 'smsByAddress', networkOf(ctx)).count();
  await throttle(ctx, 'smsByAddressDaily', networkOf(ctx)).count();
  await throttle(ctx, 'smsInAll', '', ctx.app.settings.smsCodesPerDay).count();
}

/** Sends a new code and returns its token, or the one given. Every earlier code for the number stops working. */
export async function sendCode(ctx: PublicContext, request: Request, token = newToken()): Promise<string> {
  const { company_id, purpose, subject_id, mobile } = request;
  await admitSms(ctx, company_id, mobile);
  const code = String(randomInt(1_000_000)).padStart(6, '0');
  const { name } = await contactOf(ctx.db, company_id);
  const { hostname } = new URL(present(ctx.app.settings.publicUrl, 'the public URL'));
  await atomically(ctx, async (ctx) => {
    await holdNumber(ctx.db, mobile);
    await endCodes(ctx.db, mobile);
    await withdrawing(sql`select message_id from sms_codes where mobile = ${mobile}`, ctx.now).execute(
      ctx.db,
    );
    const message_id = await queueSms(ctx, {
      companyId: company_id,
      to: mobile,
      // The last line lets a phone offer the code, and only to this site.
      body: `【${name}】確認コード ${code}（${api.CODE_MINUTES}分間有効）。ほかの方には教えないでください。\n\n@${hostname} #${code}`,
      secretUntil: after(ctx.now, CODE_LIFETIME_MS),
      urgent: true,
    });
    const fresh = { code_hash: hashCode(token, code), tries: 0, sent_at: ctx.now, message_id };
    await ctx.db
      .insertInto('sms_codes')
      .values({
        token_hash: hashToken(token),
        company_id,
        purpose,
        subject_id,
        mobile,
        ...fresh,
        expires_at: after(ctx.now, DAY_MS),
      })
      .onConflict((earlier) => earlier.column('token_hash').doUpdateSet(fresh))
      .execute();
  });
  return token;
}

/**
 * Runs `work` in the transaction that uses the code up, so that of two requests one succeeds,
 * and a refusal by `work` leaves the code good.
 */
export async function spendSmsCode<T>(
  ctx: PublicContext,
  purpose: SmsCode['purpose'],
  { token, code }: { token: string; code: string },
  work: (ctx: PublicContext, proved: SmsCode) => Promise<T>,
): Promise<T> {
  const token_hash = hashToken(token);
  const code_hash = hashCode(token, code);
  const tried = await ctx.db
    .updateTable('sms_codes')
    .set((eb) => ({ tries: eb('tries', '+', 1) }))
    .where('token_hash', '=', token_hash)
    .where('purpose', '=', purpose)
    .where('tries', '<', CODE_TRIES)
    .where('sent_at', '>', after(ctx.now, -CODE_LIFETIME_MS))
    .returningAll()
    .executeTakeFirstOrThrow(deadCode);
  if (tried.code_hash !== code_hash) {
    const left = CODE_TRIES - tried.tries;
    throw left === 0 ? deadCode() : invalid('code', `確認コードが違います。あと${left}回入力できます`);
  }

  return atomically(ctx, async (ctx) => {
    await holdNumber(ctx.db, tried.mobile);
    const proved = await ctx.db
      .deleteFrom('sms_codes')
      .where('token_hash', '=', token_hash)
      .where('code_hash', '=', code_hash)
      .returningAll()
      .executeTakeFirstOrThrow(deadCode);
    return work(ctx, proved);
  });
}

function deadCode(): Error {
  return invalid(
    'code',
    'この確認コードはもう使えません。「もう一度送る」を押して、新しいコードをお受け取りください',
  );
}

function waitingCode({ db, now }: PublicContext, token: string): Promise<SmsCode> {
  return db
    .selectFrom('sms_codes')
    .selectAll()
    .where('token_hash', '=', hashToken(token))
    .where('expires_at', '>', now)
    .executeTakeFirstOrThrow(notFound);
}

async function deliveryOf({ db, app }: PublicContext, { message_id }: SmsCode): Promise<api.CodeDelivery> {
  const message = await db.selectFrom('outbox').selectAll().where('id', '=', message_id).executeTakeFirst();
  if (!message || app.settings.demo || message.delivered_at !== null) return 'delivered';
  if (message.status === 'waiting')
    return message.last_error === null && !message.held ? 'sending' : 'delayed';
  return message.status === 'sent' ? 'sent' : 'failed';
}

export const getSmsCode = implement(api.getSmsCode, async (ctx, { token }) => {
  const waiting = await waitingCode(ctx, token);
  const { mobile, purpose, company_id } = waiting;
  // For a sign-in, which company's number is shown would tell whether the mobile is known.
  const { phone } = await contactOf(ctx.db, purpose === 'signIn' ? await firstCompanyId(ctx.db) : company_id);
  return {
    data: {
      ending: mobile.slice(-4),
      phone,
      delivery: await deliveryOf(ctx, waiting),
      demo: ctx.app.settings.demo,
    },
  };
});

export const resendSmsCode = implement(
  api.resendSmsCode,
  async (ctx, { token }) => {
    await sendCode(ctx, await waitingCode(ctx, token), token);
    return { message: '新しい確認コードをお送りします。前のコードは使えません。' };
  },
  HANDLES_SECRETS,
);
