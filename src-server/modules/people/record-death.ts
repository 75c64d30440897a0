import * as api from '@shared/api/deaths';
import { differences, findToChange, saveChanges } from '../../core/records';
import { conflict, invalid } from '../../core/refusal';
import { implement } from '../../core/use-case';

export const recordDeath = implement(api.recordDeath, async (ctx, { id, version, died_on }) => {
  const person = await findToChange(ctx, 'people', id, version);
  if (died_on > ctx.today) throw invalid('died_on', '今日より後の日付です');
  if (person.birthday !== null && died_on < person.birthday)
    throw invalid('died_on', '生年月日より前の日付です');

  await saveChanges(ctx, 'people', id, { died_on });
  ctx.audit({ subject: { table: 'people', id }, personId: id, ...differences(person, { died_on }) });
  return { data: { id } };
});

/** The confirmations go too, so that a death recorded later holds the contracts again. */
export const withdrawDeath = implement(api.withdrawDeath, async (ctx, { id, version, reason }) => {
  const person = await findToChange(ctx, 'people', id, version);
  if (person.died_on === null) throw conflict('死亡は記録されていません。');

  await saveChanges(ctx, 'people', id, { died_on: null });
  await ctx.db.deleteFrom('payer_confirmations').where('person_id', '=', id).execute();
  ctx.audit({
    subject: { table: 'people', id },
    personId: id,
    ...differences(person, { died_on: null }),
    reason,
  });
  return { data: { id } };
});
