import { sql } from 'kysely';
import * as api from '@shared/api/families/mail';
import type { Context } from '@server/core/context';
import { forbidden } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { canMail } from '@server/modules/office/outbox/queue-mail';
import { describeMailbox, removeAddresses, requestProof, type Owner } from './mailbox';

const selfOf = ({ actor }: Context): Owner => ({ person_id: actor.personId, payer_id: null });

/** An invited relative is sent nothing. */
async function isBilled({ db, actor: { personId } }: Context): Promise<boolean> {
  const { rows } = await sql`
    select from contracts where contractor_user_id = ${personId}
    union all select from payers where person_id = ${personId} limit 1`.execute(db);
  return rows.length > 0;
}

export const getOwnMail = implement(api.getOwnMail, async (ctx) => {
  if (!canMail(ctx.app.settings)) return { data: null };
  const mailbox = await describeMailbox(ctx, selfOf(ctx));
  return { data: mailbox.current !== null || (await isBilled(ctx)) ? mailbox : null };
});

export const requestOwnMail = implement(api.requestOwnMail, async (ctx, { address }) => {
  if (!(await isBilled(ctx))) throw forbidden('メールは、ご契約者か、お支払いをされる方にお届けしています。');
  return requestProof(ctx, selfOf(ctx), address, ctx.actor.accountId);
});

export const removeOwnMail = implement(api.removeOwnMail, (ctx, { only_pending }) =>
  removeAddresses(ctx, selfOf(ctx), only_pending),
);
