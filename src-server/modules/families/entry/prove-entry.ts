import * as api from '@shared/api/families/entry';
import { present } from '@shared/kit/collections';
import type { Checked } from '@shared/api/kit/endpoint';
import type { PublicContext } from '@server/core/context';
import { after } from '@server/core/durations';
import { invalid, notFound } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { familyAccountOf, holdNumber } from '@server/modules/office/access/family-login';
import { HANDLES_SECRETS } from '@server/modules/office/access/own-account';
import { spendSmsCode } from '@server/modules/office/access/sms-codes';
import { addPerson, describePerson } from '@server/modules/people/persons/person';
import { accountOf, asApplicant, joinAccount, PROOF_LIFETIME_MS, type Account } from './applicant';
import { saveEntry, type Entry } from './entries';
import { admissionOf, unfinishedEntry } from './obstacles';
import { personOf } from './read-entry';
import { amendPerson, openAccount, rememberUser, settleUser } from './settle-user';
import { requireFittingRelationship } from './start-entry';

/** Holds the entry's number, and gives its account if it has one. */
async function accountFor(ctx: PublicContext, entry: Entry): Promise<Account | undefined> {
  const mobile = present(entry.mobile);
  await holdNumber(ctx.db, mobile);
  const id = entry.account_id ?? (await familyAccountOf(ctx.db, entry.company_id, mobile))?.id;
  return id === undefined ? undefined : accountOf(ctx, id);
}

export const proveEntry = implement(
  api.proveEntry,
  (outer, typed) =>
    spendSmsCode(outer, 'entry', typed, async (ctx, { subject_id, mobile }) => {
      let entry = await unfinishedEntry(ctx, true);
      if (subject_id !== entry.id || mobile !== entry.mobile)
        throw invalid(
          'code',
          'この確認コードは、別のお申込みのものです。携帯番号の入力からやり直してください',
        );

      entry = await saveEntry(ctx, entry, { proved: true, expires_at: after(ctx.now, PROOF_LIFETIME_MS) });
      const account = await accountFor(ctx, entry);
      if (account) entry = await joinAccount(ctx, entry, account);
      if (entry.link_id === null) entry = await settleUser(ctx, entry);
      else {
        const { customer_id, user_id } = await admissionOf(ctx, entry);
        entry = await saveEntry(ctx, entry, { customer_id, user_id });
      }
      asApplicant(ctx, entry.company_id, account).audit({
        personId: present(entry.user_id),
        after: { mobile },
      });
      return { message: '携帯番号を確認しました。' };
    }),
  HANDLES_SECRETS,
);

async function checked(
  ctx: PublicContext,
  { id, relationship }: Checked<typeof api.createContractor>,
  hold = false,
): Promise<Entry> {
  const entry = await unfinishedEntry(ctx, hold);
  if (!entry.proved || entry.user_id !== id) throw notFound();
  const account = entry.account_id === null ? undefined : await accountOf(ctx, entry.account_id);
  requireFittingRelationship(relationship, account?.person_id === id);
  return entry;
}

export const checkContractor = implement(api.checkContractor, async (ctx, input) => {
  await checked(ctx, input);
  return { message: '入力内容に問題はありません。' };
});

export const createContractor = implement(
  api.createContractor,
  async (outer, input) => {
    const { id, relationship, ...fields } = input;
    let entry = await checked(outer, input, true);
    let account = await accountFor(outer, entry);
    const ctx = asApplicant(outer, entry.company_id, account);
    if (account) await amendPerson(ctx, account.person_id, fields);
    else {
      const person = { ...fields, mobile: entry.mobile };
      account = await openAccount(outer, entry, await addPerson(ctx, person, ''), fields.name);
    }
    if (entry.account_id === null) entry = await joinAccount(outer, entry, account);
    await rememberUser(outer, await saveEntry(outer, entry, { relationship }), account);
    ctx.audit({ personId: id, after: { relationship } });
    return { data: describePerson(await personOf(outer, account.person_id)) };
  },
  { showsSecret: true },
);
