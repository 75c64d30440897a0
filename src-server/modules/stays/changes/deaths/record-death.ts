import * as api from '@shared/api/stays/deaths';
import { find, findToChange } from '@server/core/records';
import { conflict } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { loadPricing } from '@server/modules/masters/tariffs/quote';
import { loadStayNames } from '../../stay/stay-names';
import { checkDeath, followDeath, planDeath, storeDeath } from './deaths';
import { describeChange } from '../describe-change';
import { priceChange } from '../price-change';

export const previewDeath = implement(api.previewDeath, async (ctx, { id, died_on }) => {
  const person = await find(ctx, 'people', id);
  if (died_on !== null) checkDeath(ctx, person, died_on, 'died_on');
  const stays = [];
  for (const { contract, before, after } of await planDeath(ctx, person.id, died_on)) {
    const { contract_no, customer_id } = contract;
    const pricing = await loadPricing(ctx, customer_id);
    const summary = describeChange(before, after, await loadStayNames(ctx, customer_id));
    stays.push({ contract_no, effect: { summary, ...priceChange(before, after, pricing, 'died_on') } });
  }
  return { data: stays };
});

export const recordDeath = implement(api.recordDeath, async (ctx, { id, version, died_on }) => {
  const person = await findToChange(ctx, 'people', id, version);
  checkDeath(ctx, person, died_on, 'died_on');
  await storeDeath(ctx, person, died_on, null);
  await followDeath(ctx, person.id, died_on);
  return { data: { id } };
});

export const withdrawDeath = implement(api.withdrawDeath, async (ctx, { id, version, reason }) => {
  const person = await findToChange(ctx, 'people', id, version);
  if (person.died_on === null) throw conflict('死亡は記録されていません。');
  await storeDeath(ctx, person, null, reason);
  await followDeath(ctx, person.id, null);
  return { data: { id } };
});
