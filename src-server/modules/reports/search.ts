import * as api from '@shared/api/reports';
import { ServiceState } from '@shared/enums/contracts';
import { PersonPart } from '@shared/enums/people';
import { toHalfWidth } from '@shared/japanese/text';
import { implement } from '../../core/use-case';
import { inServiceState } from '../contracts/contract-conditions';
import { contractMatches } from '../contracts/contract-search';
import { contractRows } from '../contracts/list-contracts';
import { hasPart } from '../people/person-conditions';
import { personMatches } from '../people/person-search';

const SHOWN = 8;

export const search = implement(api.search, async (ctx, { q }) => {
  const found = await ctx
    .from('contracts')
    .select('id')
    .where(contractMatches(ctx, q))
    .orderBy(inServiceState(ServiceState.running, ctx.today), 'desc')
    .orderBy('start_on', 'desc')
    .orderBy('id', 'desc')
    .limit(SHOWN + 1)
    .execute();
  const ids = found.slice(0, SHOWN).map(({ id }) => id);
  const contracts = (await contractRows(ctx, ids)).sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));

  // Those with a contract are found through it.
  const people = await ctx
    .from('people')
    .select(['id', 'code', 'name', 'kana'])
    .where(personMatches(q))
    .where(hasPart(ctx, PersonPart.none))
    .where('retired', '=', false)
    .orderBy('kana_key')
    .limit(SHOWN)
    .execute();

  const number = /^\d{1,9}$/.exec(toHalfWidth(q))?.[0];
  const invoices =
    number === undefined
      ? []
      : await ctx.from('invoices').selectAll().where('number', '=', Number(number)).execute();
  return { data: { contracts, more_contracts: found.length > SHOWN, people, invoices } };
});
