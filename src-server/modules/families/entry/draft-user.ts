import { sql } from 'kysely';
import * as api from '@shared/api/families/entry';
import { present } from '@shared/kit/collections';
import { Relationship } from '@shared/enums/people';
import type { PublicContext } from '@server/core/context';
import { invalid, invalidFields } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import type { PersonId } from '@server/db/known';
import { atomically, HANDLES_SECRETS } from '@server/modules/office/access/own-account';
import { requireSms, sendCode } from '@server/modules/office/access/sms-codes';
import { checkPerson } from '@server/modules/people/persons/person';
import { accountOf, asApplicant, requireWard } from './applicant';
import { currentEntry, familyOf, lapsed, saveEntry, startEntry, type Entry } from './entries';
import { requireCorrectable } from './known-user';
import { requireRunning, unfinishedEntry } from './obstacles';
import { userIn } from './read-entry';
import { settleUser } from './settle-user';

/** Gives the entry that the user belongs in, or null when a family's own is yet to be started. */
async function check(ctx: PublicContext, user: api.UserPayload, hold = false): Promise<Entry | null> {
  const entry = user.no_facility ? await entryWithoutFacility(ctx, user) : await unfinishedEntry(ctx, hold);
  const byLink = entry !== null && entry.link_id !== null;
  if (byLink && !entry.proved) throw lapsed();
  await requireWard(ctx, entry?.customer_id ?? null, user.ward_id);
  checkPerson(ctx, user);
  if (entry) await requireCorrectable(ctx, entry, user);
  if (user.relationship === Relationship.self) {
    // Signing as the patient would open an account on a record that staff made.
    if (byLink) throw invalid('relationship', 'ご本人が契約される場合は、病棟の職員へお声がけください');
    const blank = (['postal_code', 'address'] as const).filter((name) => user[name] === null);
    if (blank.length > 0)
      throw invalidFields(Object.fromEntries(blank.map((name) => [name, ['入力してください']])));
  }
  return entry;
}

async function entryWithoutFacility(ctx: PublicContext, { mobile }: api.UserPayload): Promise<Entry | null> {
  const family = familyOf(ctx);
  if (!family) throw lapsed();
  await requireRunning(ctx, family.companyId);
  if (mobile !== (await accountOf(ctx, family.accountId)).login)
    throw invalid('mobile', 'マイページの携帯番号を入力してください');
  const entry = await currentEntry(ctx);
  const fits = entry?.company_id === family.companyId && (entry.customer_id ?? entry.link_id) === null;
  return fits && !entry.proved ? entry : null;
}

async function reservePersonId({ db }: PublicContext): Promise<PersonId> {
  const { id } = await db
    .selectNoFrom(sql<PersonId>`nextval(pg_get_serial_sequence('people', 'id'))::integer`.as('id'))
    .executeTakeFirstOrThrow();
  return id;
}

const UNPROVED = { proved: false, account_id: null, borrowed: false, user_id: null };

async function saveDraft(ctx: PublicContext, draft: api.UserPayload): Promise<Entry> {
  const entry =
    (await check(ctx, draft, true)) ??
    (await startEntry(ctx, { company_id: present(familyOf(ctx)).companyId }));
  asApplicant(ctx, entry.company_id).audit({});
  const { relationship, ward_id, room, mobile } = draft;
  if (entry.link_id !== null) return saveEntry(ctx, entry, { draft, relationship });

  const typed = { draft, relationship, ward_id, room, mobile };
  // Going back to mend a name needs no second code. Another number does.
  if (entry.proved && entry.mobile === mobile) return settleUser(ctx, await saveEntry(ctx, entry, typed));
  const draft_id = (entry.proved ? null : entry.draft_id) ?? (await reservePersonId(ctx));
  return saveEntry(ctx, entry, { ...typed, ...UNPROVED, draft_id });
}

export const checkUser = implement(api.checkUser, async (ctx, user) => {
  await check(ctx, user);
  return { message: '入力内容に問題はありません。' };
});

export const createUser = implement(
  api.createUser,
  async (ctx, user) => {
    const entry = await saveDraft(ctx, user);
    return { data: { ...(await userIn(ctx, entry)), proved: entry.proved } };
  },
  { showsSecret: true },
);

export const createTemporaryAccount = implement(
  api.createTemporaryAccount,
  async (ctx, user) => {
    const companyId = (await check(ctx, user))?.company_id ?? present(familyOf(ctx)).companyId;
    await requireSms(ctx, companyId);
    const { id, mobile } = await atomically(ctx, (ctx) => saveDraft(ctx, user));
    const request = { company_id: companyId, subject_id: id, mobile: present(mobile) };
    return { data: { hash: await sendCode(ctx, { ...request, purpose: 'entry' }) } };
  },
  HANDLES_SECRETS,
);
