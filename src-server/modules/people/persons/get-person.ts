import * as api from '@shared/api/people/persons';
import { CollateStatus } from '@shared/enums/people';
import { isHeadOffice } from '@server/core/actor';
import type { Context } from '@server/core/context';
import { find } from '@server/core/records';
import { implement } from '@server/core/use-case';
import type { PersonId } from '@server/db/known';
import { describePerson, mayEditPerson } from './person';
import { contractsOf } from './person-contracts';
import { mayRetire } from './retire-person';

async function open(ctx: Context, id: number): Promise<api.Person & { id: PersonId }> {
  const person = await find(ctx, 'people', id);
  ctx.audit({ subject: { table: 'people', id }, personId: id });
  return describePerson(person);
}

export const getPerson = implement(api.getPerson, async (ctx, { id }) => ({ data: await open(ctx, id) }));

export const getPersonFile = implement(api.getPersonFile, async (ctx, { id }) => {
  const person = await open(ctx, id);
  const contracts = await contractsOf(ctx, [person.id]);
  return {
    data: {
      ...person,
      contracts,
      can_edit: await mayEditPerson(ctx, person.id),
      can_retire: mayRetire(ctx, contracts),
      office: isHeadOffice(ctx.actor) ? await officeFacts(ctx, person.id) : undefined,
    },
  };
});

export const getMergedInto = implement(api.getMergedInto, async (ctx, { id }) => {
  const merge = await ctx.db
    .selectFrom('merges')
    .select('person_id')
    .where('from_id', '=', id)
    .executeTakeFirst();
  return { data: await find(ctx, 'people', merge?.person_id ?? id) };
});

async function officeFacts(ctx: Context, id: PersonId): Promise<api.PersonFile['office']> {
  const merged = await ctx
    .from('merges')
    .select('from_code')
    .where('person_id', '=', id)
    .orderBy('id')
    .execute();
  const account = await ctx.db
    .selectFrom('accounts')
    .select('login')
    .where('person_id', '=', id)
    .executeTakeFirst();
  const pairs = await ctx
    .from('collate_pairs')
    .select('id')
    .where('status', '=', CollateStatus.pending)
    .where((eb) => eb('person_id', '=', id).or('other_id', '=', id))
    .execute();
  return {
    former_codes: merged.map(({ from_code }) => from_code),
    login: account?.login ?? null,
    duplicates: pairs.length,
  };
}
