import * as api from '@shared/api/people/persons';
import { implement } from '@server/core/use-case';
import { addPerson } from './person';

export const createPerson = implement(api.createPerson, async (ctx, fields) => {
  const id = await addPerson(ctx, fields, '');
  const { customerId, accountId } = ctx.actor;
  if (customerId !== null) {
    await ctx.db
      .insertInto('person_registrations')
      .values({ company_id: ctx.companyId, person_id: id, customer_id: customerId, account_id: accountId })
      .execute();
  }
  return { data: { id } };
});
