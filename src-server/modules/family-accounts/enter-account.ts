// The three ways from a proved number into an account.
import * as api from '@shared/api/family-accounts';
import { present } from '@shared/collections';
import { asVisitor } from '../../core/as-visitor';
import type { PublicContext } from '../../core/context';
import { invalid, notFound } from '../../core/refusal';
import { implement } from '../../core/use-case';
import type { Row } from '../../db/schema';
import { familyAccountOf, openFamilyAccount } from '../access/family-login';
import { HANDLES_SECRETS } from '../access/own-account';
import { throttle } from '../access/throttle';
import { firstCompanyId } from '../company/contact';
import { addPerson } from '../people/person';
import { claimsOf, countBirthdays, isProvedBy, type Claim } from './claims';
import { numberOf, spendTicket } from './prove-number';

type Account = Row<'accounts'>;

export const signInWithTicket = implement(
  api.signInWithTicket,
  (ctx, { ticket, company_id }) =>
    spendTicket(ctx, ticket, async ({ db }, mobile) => {
      const account = await familyAccountOf(db, company_id, mobile);
      if (!account) throw notFound();
      return account;
    }),
  HANDLES_SECRETS,
);

export const createAccount = implement(
  api.createAccount,
  (ctx, { ticket, ...names }) =>
    spendTicket(ctx, ticket, async (ctx, mobile) => {
      const companyId = await firstCompanyId(ctx.db);
      return (
        (await familyAccountOf(ctx.db, companyId, mobile)) ??
        openForNewPerson(ctx, companyId, { ...names, mobile })
      );
    }),
  HANDLES_SECRETS,
);

async function openForNewPerson(
  ctx: PublicContext,
  company_id: number,
  person: { name: string; kana: string | null; mobile: string },
): Promise<Account> {
  const { name, mobile } = person;
  const unknown = { birthday: null, gender: null, postal_code: null, address: null, phone: null };
  const person_id = await addPerson(asVisitor(ctx, company_id, name), { ...unknown, ...person }, '');
  return openFamilyAccount(ctx, { company_id, name, login: mobile, person_id });
}

export const claimAccount = implement(
  api.claimAccount,
  async (ctx, { ticket, birthdays }) => {
    const guesses = throttle(ctx, 'birthdaysByNumber', await numberOf(ctx, ticket));
    await guesses.count();
    const answer = await spendTicket(ctx, ticket, async (ctx, mobile) => {
      const claims = await claimsOf(ctx, mobile);
      // No more dates than were asked for, or one try would be twenty guesses.
      const given = birthdays.slice(0, countBirthdays(claims));
      const accounts: Account[] = [];
      for (const claim of claims.filter((each) => isProvedBy(each, given)))
        accounts.push(await grant(ctx, claim, mobile));
      if (!accounts[0])
        throw invalid(
          'birthdays',
          '生年月日がご登録の内容と一致しません。お確かめのうえ、もう一度入力してください',
        );
      return accounts[0];
    });
    await guesses.uncount();
    return answer;
  },
  HANDLES_SECRETS,
);

/**
 * A paper record becomes the account's own. If the number already has an account under another record,
 * that account views and pays as a relative would, until head office merges the two.
 */
async function grant(ctx: PublicContext, claim: Claim, mobile: string): Promise<Account> {
  const [{ company_id, contractor_id, invited, name }] = claim;
  const existing = await familyAccountOf(ctx.db, company_id, mobile);
  if (!existing && !invited)
    return openFamilyAccount(ctx, { company_id, name, login: mobile, person_id: contractor_id });

  const account = existing ?? (await openForNewPerson(ctx, company_id, { name, kana: null, mobile }));
  const joined = { invited_by: contractor_id, person_id: present(account.person_id) };
  for (const { contract_id, user_id } of claim) {
    await ctx.db
      .insertInto('relatives')
      .values({ company_id, contract_id, name, mobile, expires_at: ctx.now, ...joined })
      .onConflict((invitation) => invitation.columns(['contract_id', 'mobile']).doUpdateSet(joined))
      .execute();
    ctx.audit({
      by: { companyId: company_id, accountId: account.id, name: account.name },
      subject: { table: 'contracts', id: contract_id },
      personId: user_id,
      after: { relative: name, mobile },
    });
  }
  return account;
}
