import type { AuthUser } from '@shared/api/office/access';
import * as api from '@shared/api/families/accounts';
import { Role } from '@shared/enums/roles';
import type { PublicContext } from '@server/core/context';
import { after, MINUTE_MS } from '@server/core/durations';
import { invalid } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import type { Db, Row } from '@server/db/schema';
import { describeAccount } from '@server/modules/office/access/auth-user';
import { holdNumber, signInByCode } from '@server/modules/office/access/family-login';
import { atomically, HANDLES_SECRETS } from '@server/modules/office/access/own-account';
import { hashToken, newToken } from '@server/modules/office/access/secrets';
import { requireSms, sendCode, spendSmsCode } from '@server/modules/office/access/sms-codes';
import { firstCompanyId } from '@server/modules/office/company/contact';
import { claimsOf, countBirthdays, lacksBirthday } from './claims';

const TICKET_LIFETIME_MS = 30 * MINUTE_MS;

function companiesOf(db: Db, mobile: string): Promise<api.ProvedNumber['companies']> {
  return db
    .selectFrom('accounts')
    .innerJoin('companies', 'companies.id', 'accounts.company_id')
    .select(['companies.id', 'companies.name'])
    .where('login', '=', mobile)
    .where('role', '=', Role.Contractor)
    .orderBy('companies.id')
    .execute();
}

export const sendSignInCode = implement(
  api.sendSignInCode,
  async (ctx, { mobile }) => {
    // The same three queries for every number. Only the message itself names the company.
    const [[known], [claim], first] = await Promise.all([
      companiesOf(ctx.db, mobile),
      claimsOf(ctx, mobile),
      firstCompanyId(ctx.db),
    ]);
    await requireSms(ctx, first);
    const company_id = known?.id ?? claim?.[0].company_id ?? first;
    return {
      data: { token: await sendCode(ctx, { company_id, purpose: 'signIn', subject_id: null, mobile }) },
    };
  },
  HANDLES_SECRETS,
);

export const proveNumber = implement(
  api.proveNumber,
  (ctx, typed) =>
    spendSmsCode(ctx, 'signIn', typed, async (ctx, { mobile }) => {
      const ticket = newToken();
      await ctx.db.deleteFrom('proved_numbers').where('mobile', '=', mobile).execute();
      await ctx.db
        .insertInto('proved_numbers')
        .values({ ticket_hash: hashToken(ticket), mobile, expires_at: after(ctx.now, TICKET_LIFETIME_MS) })
        .execute();
      const claims = await claimsOf(ctx, mobile);
      const companies = await companiesOf(ctx.db, mobile);
      return {
        data: {
          ticket,
          companies,
          birthdays: countBirthdays(claims),
          lacks_birthday: claims.some(lacksBirthday),
        },
      };
    }),
  HANDLES_SECRETS,
);

const deadTicket = (): Error => invalid('ticket', '時間がたったため、携帯番号の確認からやり直してください');

export async function numberOf({ db, now }: PublicContext, ticket: string): Promise<string> {
  const { mobile } = await db
    .selectFrom('proved_numbers')
    .select('mobile')
    .where('ticket_hash', '=', hashToken(ticket))
    .where('expires_at', '>', now)
    .executeTakeFirstOrThrow(deadTicket);
  return mobile;
}

/** Uses a ticket up and signs in to the account that `choose` finds or makes. */
export async function spendTicket(
  ctx: PublicContext,
  ticket: string,
  choose: (ctx: PublicContext, mobile: string) => Promise<Row<'accounts'>>,
): Promise<{ data: AuthUser }> {
  const mobile = await numberOf(ctx, ticket);
  return atomically(ctx, async (ctx) => {
    await holdNumber(ctx.db, mobile);
    await ctx.db
      .deleteFrom('proved_numbers')
      .where('ticket_hash', '=', hashToken(ticket))
      .returning('mobile')
      .executeTakeFirstOrThrow(deadTicket);
    const account = await choose(ctx, mobile);
    await signInByCode(ctx, account);
    return { data: await describeAccount(ctx.db, account.id) };
  });
}
