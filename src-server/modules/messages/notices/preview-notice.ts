import { sql } from 'kysely';
import * as api from '@shared/api/messages/notices';
import { isAboutInvoices } from '@shared/enums/notices';
import { later } from '@shared/japanese/calendar';
import { find } from '@server/core/records';
import { implement } from '@server/core/use-case';
import { loadBillingTerms, stateOfMonth } from '@server/modules/office/company/billing-terms';
import { checkedAudience } from './audience';
import { blanksOf, senderOf } from './blanks';
import { recipientsOf, type Recipient } from './recipients';

export const previewNotice = implement(api.previewNotice, async (ctx, input) => {
  const audience = { ...(await checkedAudience(ctx, input)), id: null };
  const { kind, month, customer_id } = audience;
  const recipients = await recipientsOf(ctx, audience, later(ctx.today, input.send_on ?? ctx.today));
  // One row for each reason, and one for those who are told, in a single pass.
  const { rows } = await sql<Recipient & { count: number; mail_count: number }>`
    select distinct on (skipped) *, count(*) over alike count, count(*) filter (where by_mail) over alike mail_count
    from (${recipients}) recipient window alike as (partition by skipped)
    order by skipped, invoice_id, contract_id, account_id`.execute(ctx.db);

  const first = rows.find(({ skipped }) => skipped === null);
  const terms = await loadBillingTerms(ctx);
  return {
    data: {
      customer_name: customer_id === null ? null : (await find(ctx, 'customers', customer_id)).name,
      count: first?.count ?? 0,
      mail_count: first?.mail_count ?? 0,
      skipped: rows.flatMap(({ skipped, count }) => (skipped === null ? [] : { reason: skipped, count })),
      awaits_close: isAboutInvoices(kind) && month !== null && stateOfMonth(terms, month) === 'open',
      first: first
        ? { name: first.name, blanks: blanksOf(audience, await senderOf(ctx), { ...first, month }) }
        : null,
    },
  };
});
