import { sql, type SqlBool, type RawBuilder, type SelectQueryBuilder } from 'kysely';
import { PriceLetterState } from '@shared/enums/revisions';
import { payerContact, type Contact } from '@server/core/payer-contact';
import type { Context } from '@server/core/context';
import type { Schema } from '@server/db/schema';
import { cameBackFrom } from '@server/modules/billing/ledger/returned-mail';
import { isPayerHeld } from '@server/modules/people/persons/collection-holds';

/** For a row of `revised_prices`: the price is still as it was announced. */
export const stands = sql<boolean>`exists (
  select from prices join price_revisions revision on revision.id = revised_prices.revision_id
  where revision.withdrawn_on is null and prices.customer_id = revised_prices.customer_id and prices.menu_id = revised_prices.menu_id
    and prices.valid_from = revision.valid_from and prices.unit_price = revised_prices.new_price
    and prices.tax_category = revised_prices.tax_category)`;

/** For a row of `price_letters`. One whose mail or SMS did not arrive goes on paper after all. */
export const isNotified = sql<SqlBool>`(price_letters.message_id is not null
  and (select status in ('waiting', 'sent') from outbox where id = price_letters.message_id))`;

/** For a row of `addressed`: why it may not be posted now, or null. */
export const stopReason = sql<PriceLetterState | null>`case
  when ${isPayerHeld('price_letters.payer_id')} then ${sql.lit(PriceLetterState.onHold)}
  when contact.recipient_address is null then ${sql.lit(PriceLetterState.noAddress)}
  when ${cameBackFrom('contact')} then ${sql.lit(PriceLetterState.returned)}
end`;

/** For a row of `addressed`. */
export const letterState: RawBuilder<PriceLetterState> = sql`case
  when price_letters.file_number is not null then ${sql.lit(PriceLetterState.filed)}
  when ${isNotified} then ${sql.lit(PriceLetterState.notified)}
  else coalesce(${stopReason}, ${sql.lit(PriceLetterState.toPrint)})
end`;

/** Letters, each with its payer's address of today as `contact`. */
export function addressed(
  ctx: Context,
): SelectQueryBuilder<Schema & { contact: Contact }, 'price_letters' | 'contact', object> {
  return ctx
    .from('price_letters')
    .innerJoinLateral(payerContact('price_letters.payer_id').as('contact'), (join) => join.onTrue());
}
