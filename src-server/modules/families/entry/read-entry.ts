import { sql } from 'kysely';
import * as api from '@shared/api/families/entry';
import { appliedFor } from '@shared/wording/applied-for';
import { present } from '@shared/kit/collections';
import { prefectureOf } from '@shared/enums/people';
import { NO_DETAILS } from '@shared/rules/person-details';
import { spanOf } from '@shared/rules/stay-span';
import { prefectureAt } from '@server/adapters/postal-codes';
import type { PublicContext } from '@server/core/context';
import { notFound } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import type { PersonId } from '@server/db/known';
import type { Row } from '@server/db/schema';
import { loadStay } from '@server/modules/stays/stay/stay-store';
import { describePerson } from '@server/modules/people/persons/person';
import { withBilling } from '@server/modules/stays/stay/contract-payers';
import { accountOf, usersOf } from './applicant';
import { currentEntry, familyOf, type Entry } from './entries';
import { admissionOf, requireStillOpen } from './obstacles';
import { otherStayNo } from './other-stay';

export function personOf({ db }: PublicContext, id: PersonId): Promise<Row<'people'>> {
  return db.selectFrom('people').selectAll().where('id', '=', id).executeTakeFirstOrThrow();
}

export async function choicesIn({ db }: PublicContext, contract: Row<'contracts'>): Promise<api.ChoicesMade> {
  const stay = await loadStay(db, contract);
  const { ward_id = null, room = null } = stay.placements[0] ?? {};
  return {
    ...appliedFor(spanOf(stay), stay.details),
    ward_id,
    room,
    payment_type: (await withBilling(db, contract)).payment_type,
  };
}

export function nextStepOf(entry: Entry, contractor: Row<'people'> | null): api.Entry['next'] {
  if (entry.contract_id !== null) return 'nothing';
  if (!entry.proved) return entry.mobile === null ? 'user' : 'code';
  if (entry.link_id !== null && entry.draft === null) return 'user';
  const billable = contractor?.kana && contractor.postal_code && contractor.address;
  return billable && entry.relationship !== null ? 'contract' : 'contractor';
}

/** A browser that has been logged out of names nobody. */
async function filedIn(ctx: PublicContext, { contract_id, borrowed }: Entry): Promise<api.Entry['filed']> {
  if (contract_id === null || ctx.actor === null) return null;
  const contract = await ctx.db
    .selectFrom('contracts')
    .innerJoin('people', 'people.id', 'user_id')
    .select(['people.name as user_name', 'start_on', 'contractor_user_id'])
    .where('contracts.id', '=', contract_id)
    .executeTakeFirstOrThrow();
  const family = familyOf(ctx);
  if (family ? family.personId !== contract.contractor_user_id : !borrowed) return null;
  const menus = await ctx.db
    .selectFrom('contract_details')
    .innerJoin('menus', 'menus.id', 'menu_id')
    .select('menus.name')
    .where('contract_id', '=', contract_id)
    .where('start_on', '=', contract.start_on)
    .orderBy('contract_details.id')
    .execute();
  return { ...contract, start_on: present(contract.start_on), menus: menus.map(({ name }) => name) };
}

export const getEntry = implement(api.getEntry, async (ctx) => {
  const entry = await currentEntry(ctx);
  if (!entry) return { data: null };
  if (entry.contract_id === null) await requireStillOpen(ctx, entry);

  const { account_id, link_id, proved, user_id, customer_id } = entry;
  const contractor =
    account_id === null ? null : await personOf(ctx, (await accountOf(ctx, account_id)).person_id);
  const names = await ctx.db
    .selectNoFrom((eb) => [
      eb.selectFrom('entry_codes').select('code').where('id', '=', entry.entry_code_id).as('code'),
      eb.selectFrom('contracts').select('contract_no').where('id', '=', entry.contract_id).as('contract_no'),
      sql<boolean>`exists (select from mandates join payers on payers.id = payer_id
        where contract_id = ${entry.contract_id} and step is not null)`.as('awaits_mandate'),
    ])
    .executeTakeFirstOrThrow();
  return {
    data: {
      ...entry,
      ...names,
      next: nextStepOf(entry, contractor),
      by_link: link_id !== null,
      signed_in: familyOf(ctx)?.companyId === entry.company_id,
      user_id: user_id ?? entry.draft_id,
      // A link may have been forwarded, so its number is not shown to whoever merely holds it.
      mobile: link_id !== null && !proved ? null : entry.mobile,
      contractor: contractor && describePerson(contractor),
      admitted: link_id !== null && proved ? await choicesIn(ctx, await admissionOf(ctx, entry)) : null,
      filed: await filedIn(ctx, entry),
      running_no:
        contractor && link_id === null && user_id !== null && customer_id !== null
          ? await otherStayNo(ctx.db, contractor.id, { user_id, customer_id }, ctx.today)
          : null,
    },
  };
});

const UNSTATED = { ...NO_DETAILS, prefecture: null };

/** A link shows only the name that the ward took down, and then what its holder types. */
export async function userIn(ctx: PublicContext, entry: Entry): Promise<api.EntryPerson> {
  const { user_id, draft, link_id } = entry;
  if (user_id !== null && link_id === null) return describePerson(await personOf(ctx, user_id));
  const id = present(user_id ?? entry.draft_id);
  if (!draft) return { ...(await personOf(ctx, id)), ...UNSTATED };
  const { postal_code, address } = draft;
  const prefecture =
    prefectureOf(address) ?? (postal_code === null ? null : prefectureAt(postal_code, address));
  return { ...draft, id, phone: null, prefecture };
}

export const getEntryUser = implement(api.getEntryUser, async (ctx, { userId }) => {
  const entry = await currentEntry(ctx);
  if (entry && userId === (entry.user_id ?? entry.draft_id)) {
    await requireStillOpen(ctx, entry);
    return { data: await userIn(ctx, entry) };
  }
  const family = familyOf(ctx);
  const known =
    family?.heldBecause === null ? await usersOf(ctx, await accountOf(ctx, family.accountId)) : [];
  const user = known.find(({ id }) => id === userId);
  if (!user) throw notFound();
  return { data: describePerson(user) };
});
