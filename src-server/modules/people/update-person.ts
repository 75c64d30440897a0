import * as api from '@shared/api/people';
import { differences, findToChange, saveChanges } from '../../core/records';
import { forbidden } from '../../core/refusal';
import { implement } from '../../core/use-case';
import { announceStays } from '../company/announce-stays';
import { peopleChanged } from './people-changed';
import { checkPerson, mayEditPerson } from './person';
import { personKeys } from './person-keys';

export const updatePerson = implement(api.updatePerson, async (ctx, { id, version, ...fields }) => {
  const person = await findToChange(ctx, 'people', id, version);
  if (!(await mayEditPerson(ctx, id)))
    throw forbidden('この方はマイページをお使いのため、変更はご本人か本社が行います。');
  checkPerson(ctx, fields);

  await saveChanges(ctx, 'people', id, { ...fields, ...personKeys(fields) });
  ctx.audit({ subject: { table: 'people', id }, personId: id, ...differences(person, fields) });
  await announceStays(ctx, 'user_id', id);
  await peopleChanged(ctx, [id]);
  return { data: { id } };
});
