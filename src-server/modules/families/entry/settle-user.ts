// Turns a proved entry's draft into a person. It looks only among the account's own people, so a paper
// record that has the same number or name stays closed until it is claimed or merged.
import type { PersonFields } from '@shared/api/people/persons';
import { pick, present } from '@shared/kit/collections';
import { Relationship } from '@shared/enums/people';
import { NO_DETAILS } from '@shared/rules/person-details';
import { IDENTITY, namesOf } from '@shared/rules/person-identity';
import type { Context, PublicContext } from '@server/core/context';
import { differences, findToChange } from '@server/core/records';
import type { PersonId } from '@server/db/known';
import { openFamilyAccount } from '@server/modules/office/access/family-login';
import { isKeptByOthers } from '@server/modules/people/persons/kept-by-others';
import { addPerson } from '@server/modules/people/persons/person';
import { savePerson } from '@server/modules/people/persons/save-person';
import { accountOf, asApplicant, joinAccount, usersOf, type Account } from './applicant';
import { saveEntry, type Entry } from './entries';
import { whoIsMeant } from './known-user';

type Fields = Partial<Omit<PersonFields, 'kana'> & { kana: string | null }>;

export async function amendPerson(ctx: Context, id: number, fields: Fields): Promise<void> {
  const person = await findToChange(ctx, 'people', id, null);
  const changes = differences(person, fields);
  if (Object.keys(changes.after).length === 0) return;
  await savePerson(ctx, person.id, fields);
  ctx.audit({ subject: { table: 'people', id }, personId: id, ...changes });
}

export async function openAccount(
  ctx: PublicContext,
  entry: Entry,
  personId: PersonId,
  name: string,
): Promise<Account> {
  const fields = { company_id: entry.company_id, name, login: present(entry.mobile), person_id: personId };
  return { ...(await openFamilyAccount(ctx, fields)), person_id: personId };
}

/** Keeps a user that the entry made within the account's reach, in case the application is finished later. */
export async function rememberUser({ db }: PublicContext, entry: Entry, account: Account): Promise<void> {
  const { company_id, user_id, relationship } = entry;
  if (user_id === null || user_id !== entry.draft_id || user_id === account.person_id) return;
  await db
    .insertInto('added_users')
    .values({ company_id, account_id: account.id, person_id: user_id, relationship })
    .onConflict((known) => known.columns(['person_id', 'account_id']).doUpdateSet({ relationship }))
    .execute();
}

/** Made by this entry and on no contract, so going back may rewrite it. */
async function isFresh({ db }: PublicContext, { user_id, draft_id }: Entry): Promise<boolean> {
  if (user_id === null || user_id !== draft_id) return false;
  const contracts = db.selectFrom('contracts').select('id').limit(1);
  const used = contracts.where((eb) => eb('user_id', '=', user_id).or('contractor_user_id', '=', user_id));
  return !(await used.executeTakeFirst());
}

const ASKED = ['name', 'kana', ...namesOf(IDENTITY)] as const;
const UNASKED = pick(NO_DETAILS, [...namesOf(IDENTITY), 'postal_code', 'address']);

export async function settleUser(outer: PublicContext, entry: Entry): Promise<Entry> {
  const draft = present(entry.draft);
  let account = entry.account_id === null ? undefined : await accountOf(outer, entry.account_id);
  const ctx = asApplicant(outer, entry.company_id, account);
  const { name, kana, birthday } = draft;
  const signs = draft.relationship === Relationship.self;
  const home = signs ? { postal_code: draft.postal_code, address: draft.address } : {};
  const fields = { ...UNASKED, ...home, ...pick(draft, ASKED) };

  let fresh = (await isFresh(outer, entry)) ? entry.user_id : null;
  let known = account ? (await usersOf(ctx, account)).filter(({ id }) => id !== fresh) : [];
  if (fresh !== null && fresh === account?.person_id && !signs) {
    // They first said that the user signs. The account's record is the signer's, who is asked for next.
    await amendPerson(ctx, fresh, { ...UNASKED, kana: null });
    [fresh, known] = [null, []];
  }

  const same = whoIsMeant(known, entry, account, draft);
  let user_id = same?.id ?? fresh;
  if (same) {
    const stands = await isKeptByOthers(ctx.db, same.id, account?.person_id ?? null);
    const typed = stands
      ? { birthday: same.birthday ?? birthday, kana: same.kana ?? kana }
      : { name, kana, birthday };
    await amendPerson(ctx, same.id, { ...typed, ...(same.id === account?.person_id && home) });
  } else if (fresh !== null) await amendPerson(ctx, fresh, fields);
  else {
    const reserved = entry.user_id === null ? present(entry.draft_id) : undefined;
    user_id = await addPerson(ctx, fields, '', reserved);
  }
  const userId = present(user_id);

  if (!account && signs) {
    await amendPerson(ctx, userId, { mobile: entry.mobile });
    account = await openAccount(outer, entry, userId, name);
    await joinAccount(outer, entry, account);
  }
  // A number is one person's. If it is someone else's than the user's, they sign, and are asked who they are.
  const other = signs ? null : draft.relationship;
  const relationship = userId === account?.person_id ? Relationship.self : other;
  const settled = await saveEntry(outer, entry, { user_id, relationship, draft_id: same ? null : user_id });
  if (account) await rememberUser(outer, settled, account);
  return settled;
}
